#pragma once

#include <string>
#include <vector>

#include "arguments/options.hpp"
#include "liga/admission/reading/upload.hpp"

// The bots that are typed for a command. Only the main thread uses these. They throw UsageError for a bot that is not
// there, and Refusal for one that cannot be built.
namespace liga::cli {

// Reads a BOT, which may end in ":NAME=VALUE,NAME=VALUE".
admission::Upload typed_bot(const std::string& typed, const games::Game& game);
// Reads a BOT that a league is to store, which is no command and has no parameters.
admission::Upload typed_league_bot(const std::string& typed, const games::Game& game);
// Throws UsageError unless a bot can be given a parameter of that name.
void expect_parameter_name(const std::string& name);
// Warns of each of a bot's parameters whose name is nowhere in its source, as that is most often a slip of spelling. It
// is no error, because a bot may put the name together as it runs.
void warn_of_unknown_parameters(const admission::Upload& bot, sandbox::Protection protection);

struct NamedBots {
  NamedBots(std::vector<std::string> words, const games::Game& game);

  // Builds them all, and prints the compilers' warnings. Afterwards only a source is left in `uploads`.
  std::vector<Bot> build(LocalMachine& machine, const games::Game& game, const Settings& settings);

  std::vector<std::string> typed;
  // Each is named after its file and its parameters. A name that is already taken gets a number, as in "fox#2".
  std::vector<std::string> names;
  std::vector<admission::Upload> uploads;
};

// Returns all that the fixtures of `bots` bots share under these settings.
Fixture table_for(const games::Game& game, const Settings& settings, std::size_t bots);
// Returns the lineups in which two versions take the same seat against the same opponents: two for each opponent, which
// sits next to them. The following opponents take any other seats.
std::vector<std::vector<Bot>> lineups_against(const Bot& first, const Bot& second, const std::vector<Bot>& opponents,
                                              std::size_t seats);

}  // namespace liga::cli
