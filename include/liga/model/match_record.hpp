#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "liga/core/confinement.hpp"
#include "liga/core/hash.hpp"
#include "liga/model/fault.hpp"
#include "liga/model/game_id.hpp"
#include "liga/model/score.hpp"
#include "liga/model/settings.hpp"

// The results of matches and fixtures. They are plain values that any thread may use.
namespace liga {

// League points. They are whole, or end in a half where places are shared, so their sums are exact.
using Points = double;

enum class Finish { loss, draw, win };

inline constexpr std::array<std::string_view, 3> kFinishNames = {"loss", "draw", "win"};
constexpr std::string_view name_of(Finish value) { return kFinishNames[static_cast<std::size_t>(value)]; }
inline std::optional<Finish> finish_named(std::string_view name) {
  const auto* found = std::ranges::find(kFinishNames, name);
  return found == kFinishNames.end() ? std::nullopt : std::optional(static_cast<Finish>(found - kFinishNames.begin()));
}

// One bot's score and place in a match, as the game's rules decided them.
struct Placing {
  Score score;
  Points points = 0;
  Finish finish = Finish::loss;
  // The next two are used only by a game that goes on without those who are out, and that forgives a late answer.
  int survived = 0;  // the deals that the bot stayed in for
  int strikes = 0;

  bool operator==(const Placing&) const = default;
};

// The time and memory that a bot used in one match. For a bot that runs as several processes, each is their largest.
struct ResourceUse {
  std::chrono::microseconds charged{};    // charged to the clock: processor and idle time, less any start-up allowance
  std::chrono::microseconds processor{};  // processor time, in the bot's turn or out of it
  std::chrono::microseconds idle{};       // time asleep while an answer was due
  std::chrono::microseconds startup{};    // time up to the first answer, before any allowance
  std::chrono::microseconds slowest{};    // the largest charge for one answer
  std::int64_t memory_kib = 0;
};

// One bot's part of a match's result.
struct BotResult {
  std::string name;
  Placing placing;
  ResourceUse resource_use;
  std::optional<Fault> fault;
  std::int64_t seed = 0;  // what the bot was given for its own chance, or 0 if the match is older than that
};

// How one match ended. `bots` has the same order in every leg of a fixture.
struct MatchResult {
  std::int64_t fixture = 0;
  int leg = 0;
  int deals = 0;  // the deals that were completed
  Confinement confinement = Confinement::namespaces;
  std::vector<BotResult> bots;
  // The time left that each seat was last told. It is needed to rebuild the input of a deal that a fault cut short.
  std::vector<std::chrono::milliseconds> last_told;
  std::string worker{};  // the name of the worker that played the match, or empty if this machine did

  [[nodiscard]] bool sandboxed() const { return confinement != Confinement::none; }

  // Adds up the margins of one bot's score over each opponent's.
  [[nodiscard]] Score difference(std::size_t bot) const {
    Score sum;
    for (const BotResult& other : bots) sum += bots[bot].placing.score - other.placing.score;
    return sum;
  }
};

// Of a process's whole standard error, this much of each end is kept. A line that ends with the mark says what was cut.
constexpr std::size_t kErrorsKeptAtEachEnd = 32768;
constexpr std::string_view kEndOfCutMark = " bytes cut ...]\n";

// One leg of a fixture, with all that is needed to show it, to judge it again and to repeat what each bot was sent.
struct Match {
  GameId game;
  Settings rules;
  SecretKey key;
  MatchResult result;
  std::string deals;                        // in the game's compact form
  std::vector<std::string> standard_error;  // one for each bot, and private to that bot's owner
  // The same text for each bot, in the form of pack_passages(). A bot's entry is empty or absent if it wrote nothing,
  // or if the Liga that played the match did not split standard error by deal.
  std::vector<std::string> errors_by_deal{};
  std::string judge_errors{};  // what the game's judge wrote to standard error, which is never stored

  [[nodiscard]] std::string_view packed_passages(std::size_t bot) const {
    return bot < errors_by_deal.size() ? errors_by_deal[bot] : std::string_view();
  }
};

// The legs of a played fixture, in order.
using FixtureRecord = std::vector<Match>;

}  // namespace liga
