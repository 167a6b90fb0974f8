#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "liga/model/fixture.hpp"
#include "liga/model/judge_failure.hpp"
#include "liga/model/match_record.hpp"
#include "liga/model/worker_report.hpp"

namespace liga {

// Says why the host or the game's judge spoiled a fixture. None of its cards has been shown, so it can be played again
// with the same key.
struct VoidReason {
  std::string reason;
  bool lasting = false;  // no fixture can be played until someone changes the host
  // This is set if the judge failed. Such a fixture is not played again by itself, since a bot that had brought the
  // judge down would escape its loss that way.
  std::optional<JudgeFailure> judge_failure{};

  static VoidReason of(const JudgeFailure& failure) { return {"the game's judge failed", false, failure}; }
};

// A fixture that is void this many times is given up.
constexpr int kMostVoids = 3;

// Gives the time that the host is left to recover after a fixture's first or second void.
constexpr std::chrono::milliseconds delay_after_void(int voids) {
  return std::chrono::milliseconds(voids == 1 ? 100 : 1000);
}

struct EndedFixture {
  Fixture fixture;
  std::variant<FixtureRecord, VoidReason> outcome;
};

// Plays fixtures in the background, on this machine or on others. One thread drives it. A fixture that the host spoils
// comes back as a VoidReason. Destroying the player abandons the fixtures that are in play.
class FixturePlayer {
 public:
  virtual ~FixturePlayer() = default;

  // Gives the number of fixtures that the player plays at once. It queues any more.
  [[nodiscard]] virtual std::size_t slots() const = 0;
  virtual void start(Fixture fixture) = 0;
  // Gives the fixtures that have ended, in any order. If none has, it waits for up to `patience`.
  virtual std::vector<EndedFixture> collect(std::chrono::milliseconds patience) = 0;

  // Counts the started fixtures that wait for one particular machine, and so should not keep other machines from work.
  [[nodiscard]] virtual std::size_t held() const { return 0; }
  [[nodiscard]] virtual WorkerPool worker_pool() const { return {}; }
};

}  // namespace liga
