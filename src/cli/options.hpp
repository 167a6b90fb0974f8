#pragma once

#include "command.hpp"
#include "liga/daemon/running.hpp"
#include "liga/games/game.hpp"
#include "liga/league/leagues/leagues.hpp"
#include "liga/referee/slots.hpp"

// The options that several commands share, and what they stand for.
namespace liga::cli {

Parameter data_option();
Parameter league_option();
Parameter json_option();
Parameter sandbox_option();
Parameter jobs_option();
Parameter config_option();
Parameter game_option();
Parameter set_option();

fs::path data_path(const Arguments& arguments);
// The same, for a command that may create it. That is said, since the cause is as often a wrong folder.
fs::path data_path_to_write(const Arguments& arguments);
const games::Game& chosen_game(const Arguments& arguments);
sandbox::Protection chosen_protection(const Arguments& arguments);
std::size_t chosen_jobs(const Arguments& arguments);

// Of --config, or else the data directory's own.
Settings chosen_configuration(const Arguments& arguments);

// "table", "json" or "csv", from --format or --json.
Parameter format_option();
std::string chosen_format(const Arguments& arguments);

// CSV, with the separator that --semicolons chooses.
Parameter semicolons_option();
std::string chosen_csv(const Arguments& arguments, const std::string& csv);

// The data directory and the league that a command is about.
struct LeagueContext {
  LeagueContext(const Arguments& arguments, league::DataDirectory::For purpose);

  league::Database& database() { return data.database(); }

  league::DataDirectory data;
  League league;
};

// This machine's means of doing work.
struct LocalMachine {
  explicit LocalMachine(const Arguments& arguments)
      : LocalMachine(chosen_protection(arguments), chosen_jobs(arguments)) {}
  LocalMachine(sandbox::Protection chosen, std::size_t jobs) : protection(chosen), slots(resources(), jobs) {}
  // For work on a data directory, whose configuration says what the flags do not.
  static LocalMachine configured(const Arguments& arguments, std::int64_t fewest_jobs = 1);

  [[nodiscard]] referee::PlayResources resources() const { return {known_games(), programs, protection}; }

  sandbox::Protection protection;
  referee::ProgramCache programs;
  referee::Slots slots;
};

}  // namespace liga::cli
