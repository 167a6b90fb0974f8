#pragma once

#include <memory>
#include <string>

#include "liga/games/game.hpp"
#include "liga/model/fixture.hpp"
#include "liga/model/match_record.hpp"
#include "liga/referee/human_player.hpp"
#include "liga/referee/program_cache.hpp"

namespace liga::referee {

// Holds a program's attempt at one trial, with the details that admission reports. It is a plain value.
struct TrialResult {
  games::TrialAttempt attempt;
  ResourceUse resource_use;
  std::string standard_error;
  std::string input;  // every byte that the program was sent
  std::int64_t seed = 0;
};

// Plays one fixture at a time on the calling thread, which it pins to one core meanwhile. Only one thread may ever play
// with it. It borrows `programs` and touches no database. Playing throws HostError if the host fails, JudgeError if
// the game's judge does, and Interrupted after abandon() or a signal. A bot's failure is a Fault in the result.
class Referee {
 public:
  Referee(const ProgramCache& programs, sandbox::Protection protection);
  ~Referee();

  // Plays each leg of the fixture in turn, with fresh processes.
  FixtureRecord play(const games::Game& game, const Fixture& fixture);
  // Plays one leg in which `person` holds the mode's seats. The person is shown the final state too.
  Match play_with(const games::Game& game, const Fixture& fixture, const games::HumanMode& mode, HumanPlayer& person);

  // Plays one leg of a game with a judge, for admission. A bot is timed out early as in play_alone().
  Match play_trial(const games::Game& game, const Fixture& fixture, int leg);
  // Plays the first turn of a game with restarts, as if the bot that is due had this mode. Returns nothing if the bot
  // gives no reply, and else whether it asked to stay.
  std::optional<bool> try_mode(const games::Game& game, const Fixture& fixture, const games::BotMode& mode);
  // Plays a state in which only one seat is ever due. A program that can only be waiting for more input is timed out at
  // once, before its clock has run out.
  TrialResult play_alone(const games::Game& game, games::State& state, games::TimeControl time_control,
                         const Digest& program, const Limits& limits);

  // Stops play for good, within a few hundredths of a second. Any thread may call this.
  void abandon();

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace liga::referee
