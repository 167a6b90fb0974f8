#pragma once

#include <string>
#include <vector>

#include "liga/league/leagues/leagues.hpp"

// Adds games with a judge to a data directory, and removes them.
namespace liga::league {

// What a new version of a game does to one of the leagues that play it.
struct MovedLeague {
  std::string name;
  std::int64_t ladder_fixtures = 0;           // the played fixtures of the ladder that restarts
  std::vector<std::string> changed_settings;  // as KEY=VALUE, with the new value
  std::vector<std::int64_t> open_rounds;      // the numbers of the rounds that go on under the earlier version
};

struct AddedGame {
  enum class Kind { first_version, new_version, unchanged };

  Kind kind = Kind::first_version;
  std::vector<MovedLeague> leagues;
};

// Stores a game that is ready to play, as the current version of its name. Every league of that game that is not
// archived moves to it: its ladder restarts, and its rounds stay as they were. A setting that had the earlier version's
// default, or that the new version does not allow, takes the new default. Throws Refusal for the name of a game that is
// compiled into Liga, and UsageError if a league could not be played under the new version.
AddedGame add_game(Database& database, const games::Game& game);
// Says what add_game() would do, and throws what it would, without changing anything. The judge need not be built.
AddedGame effect_of_adding(Database& database, const games::Game& game);

// Moves a league that is no longer archived to the current version of its game, as add_game() would have, and returns
// whether it had another. Call it in a transaction. Throws UsageError if the league could not be played under that one.
bool move_to_current_game(Database& database, League& league);

// Deletes every stored version of a game. Throws Refusal while a league plays it, even an archived one.
void remove_game(Database& database, std::string_view name);

}  // namespace liga::league
