#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "liga/games/game.hpp"
#include "liga/model/judge_failure.hpp"
#include "liga/referee/program_cache.hpp"
#include "liga/sandbox/job.hpp"

// Tests a game with a judge for the mistakes that would spoil a league.
namespace liga::admission {

// The outcome of one test. It is a plain value.
struct GameFinding {
  enum class Status { passed, warning, failed };

  std::string check;  // "rules", "bot", "matches", "wrong_replies", "same_seed" or "seats"
  Status status = Status::passed;
  std::vector<Message> words;
  std::optional<JudgeFailure> failure{};
  // For the check "seats", this has each seat's share of the points with its 95% margin.
  std::vector<std::pair<double, double>> seat_shares{};
};

constexpr std::string_view name_of(GameFinding::Status status) {
  return status == GameFinding::Status::passed    ? "passed"
         : status == GameFinding::Status::warning ? "warning"
                                                  : "failed";
}

// A quick check spends a few seconds on the judge. A full one also admits each bot and measures the seats. A check
// of repeatability asks only whether the judge gives the same output for the same seed, as strictly as a full one.
enum class CheckDepth { repeatability, quick, full };

// Passes `report` each finding as it is made. The game's judge must have been built, and any setting that `settings`
// lacks takes its default. Throws HostError if the host fails, and Interrupted after a signal.
void check_game(const referee::ProgramCache& programs, sandbox::Protection protection, const games::Game& game,
                const Settings& settings, CheckDepth depth, const std::function<void(const GameFinding&)>& report);

}  // namespace liga::admission
