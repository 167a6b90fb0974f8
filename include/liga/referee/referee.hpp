#pragma once

#include <atomic>
#include <memory>
#include <string>

#include "liga/games/game.hpp"
#include "liga/model/fixture.hpp"
#include "liga/model/record.hpp"
#include "liga/referee/person.hpp"
#include "liga/referee/program_cache.hpp"

namespace liga::referee {

// A candidate's attempt at a trial, with what admission tells its owner.
struct TrialResult {
  games::TrialAttempt attempt;
  ResourceUse resource_use;
  std::string standard_error;
  std::string input;  // every byte that it was sent
};

// Plays one fixture at a time, on the calling thread, which it holds to one core for as long. It touches no database.
// Its functions throw HostError if the host spoils the play, and Interrupted if it is abandoned.
class Referee {
 public:
  Referee(const ProgramCache& programs, sandbox::Protection protection);
  Referee(const Referee&) = delete;
  Referee& operator=(const Referee&) = delete;
  ~Referee();

  // Each leg in turn, with fresh processes.
  Record play(const games::Game& game, const Fixture& fixture);
  // One leg, in which a person holds some seats. It is shown the end too.
  Match play_with(const games::Game& game, const Fixture& fixture, games::Seats seats, Person& person);

  // A state in which only one seat is ever due. It does not wait out the clock of a program that can only be waiting
  // for more input.
  TrialResult play_alone(const games::Game& game, games::State& state, games::TimeControl time_control,
                         const Digest& program, const Limits& limits);

  // Any thread may call this. Play stops within a few hundredths of a second, for good.
  void abandon();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace liga::referee
