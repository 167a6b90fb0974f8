#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "liga/core/hash.hpp"
#include "liga/model/fault.hpp"
#include "liga/model/points.hpp"
#include "liga/model/settings.hpp"

namespace liga {

enum class Finish { loss, draw, win };

std::string_view name_of(Finish finish);
std::optional<Finish> finish_named(std::string_view name);

// What the rules make of one bot's match.
struct Placing {
  std::int64_t score = 0;  // the game's own measure
  Points points = 0;
  Finish finish = Finish::loss;
  // Only in a game that goes on without those who are out, and forgives a late answer:
  int survived = 0;  // deals
  int strikes = 0;

  bool operator==(const Placing&) const = default;
};

// What a bot took in one match. For an entrant that runs as several processes, the largest of theirs.
struct ResourceUse {
  std::chrono::microseconds charged{};    // on its clock: the next two, less any start-up allowance
  std::chrono::microseconds processor{};  // in turn or out of it
  std::chrono::microseconds idle{};       // asleep while an answer was due
  std::chrono::microseconds startup{};    // up to its first answer, before any allowance
  std::chrono::microseconds slowest{};    // the largest charge for one answer
  std::int64_t memory_kib = 0;
};

struct BotResult {
  std::string name;
  Placing placing;
  ResourceUse resource_use;
  std::optional<Fault> fault;
};

// How one match ended. `bots` has the same order in every leg of a fixture.
struct Result {
  std::int64_t fixture = 0;
  int leg = 0;
  int deals = 0;  // completed
  bool sandboxed = true;
  std::vector<BotResult> bots;
  // The time that each seat was told last. With the deals, it gives back the bytes of a deal that a fault cut short.
  std::vector<std::chrono::milliseconds> last_told;
  std::string worker{};  // the other machine that played it, if one did

  // One bot's score less each of its opponents', added up.
  [[nodiscard]] std::int64_t difference(std::size_t bot) const {
    std::int64_t sum = 0;
    for (const BotResult& other : bots) sum += bots[bot].placing.score - other.placing.score;
    return sum;
  }
};

// One leg of a fixture, whole: enough to show it, to judge it again, and to repeat what each bot was sent.
struct Match {
  std::string game;
  Settings rules;
  Key key;
  Result result;
  std::string deals;                        // in the game's compact form
  std::vector<std::string> standard_error;  // by bot; private to its owner
};

// A fixture that has been played: its legs, in order.
using Record = std::vector<Match>;

}  // namespace liga
