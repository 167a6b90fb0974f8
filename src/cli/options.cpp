#include "options.hpp"

#include <cstdlib>

#include "liga/daemon/configuration.hpp"
#include "liga/league/exports/csv.hpp"
#include "output/terminal.hpp"

namespace liga::cli {

Parameter data_option() { return {"--data", "DIR", "The data directory (default: $LIGA_DATA, or ./liga-data)"}; }
Parameter league_option() { return {"--league", "NAME", "Which league, if there are several"}; }
Parameter json_option() { return {"--json", "", "Print JSON"}; }
Parameter format_option() { return {"--format", "FORMAT", "table, json or csv (default: table)"}; }
Parameter sandbox_option() {
  return {"--sandbox", "on|off", "off runs programs unprotected, and is recorded with each result"};
}
Parameter jobs_option() { return {"--jobs", "N", "Fixtures to play at once (default: one for each core)"}; }
Parameter config_option() {
  return {"--config", "FILE", "The configuration (default: liga.jsonc in the data directory)"};
}
Parameter game_option() { return {"--game", "GAME", "The game (default: " + known_games().default_game().name + ")"}; }
Parameter set_option() { return {"--set", "KEY=VALUE", "Change a setting; may be repeated", Parameter::Count::any}; }

fs::path data_path(const Arguments& arguments) {
  const char* from_environment = std::getenv("LIGA_DATA");
  const bool is_set = from_environment != nullptr && *from_environment != '\0';
  fs::path path = arguments.text("--data").value_or(is_set ? from_environment : "liga-data");
  if (path.empty()) throw UsageError("--data needs a folder's name");
  return path;
}

fs::path data_path_to_write(const Arguments& arguments) {
  fs::path path = data_path(arguments);
  if (std::error_code error; !fs::exists(league::DataDirectory::database_in(path), error) && !error)
    tell("liga: starting a new data directory at " + fs::absolute(path).string() + '\n');
  return path;
}

const games::Game& chosen_game(const Arguments& arguments) {
  return known_games().named(arguments.text("--game").value_or(known_games().default_game().name));
}

sandbox::Protection chosen_protection(const Arguments& arguments) {
  return arguments.choice("--sandbox", {"on", "off"}) == "on" ? sandbox::Protection::on : sandbox::Protection::off;
}

std::size_t chosen_jobs(const Arguments& arguments) {
  return arguments.number("--jobs", 1, 1024).value_or(referee::usable_cores());
}

Settings chosen_configuration(const Arguments& arguments) {
  const auto named = arguments.text("--config");
  if (std::error_code ignored; named && !fs::is_regular_file(*named, ignored))
    throw UsageError("there is no configuration file " + *named);
  return daemon::read_site_configuration(named ? fs::path(*named)
                                               : league::DataDirectory::configuration_in(data_path(arguments)));
}

LocalMachine LocalMachine::configured(const Arguments& arguments, std::int64_t fewest_jobs) {
  const Settings configuration = chosen_configuration(arguments);
  const bool off = !arguments.has("--sandbox") && configuration.word("sandbox") == "off";
  const std::size_t usual = configuration.number("jobs") > 0 ? configuration.number("jobs") : referee::usable_cores();
  return {off ? sandbox::Protection::off : chosen_protection(arguments),
          static_cast<std::size_t>(arguments.number("--jobs", fewest_jobs, 1024).value_or(usual))};
}

std::string chosen_format(const Arguments& arguments) {
  std::string format = arguments.choice("--format", {"table", "json", "csv"});
  if (format != "json") arguments.expect_at_most_one({"--json", "--format"});
  return arguments.has("--json") ? "json" : format;
}

Parameter semicolons_option() { return {"--semicolons", "", "CSV for a spreadsheet whose decimal mark is a comma"}; }

std::string chosen_csv(const Arguments& arguments, const std::string& csv) {
  return arguments.has("--semicolons") ? league::with_semicolons(csv) : csv;
}

LeagueContext::LeagueContext(const Arguments& arguments, league::DataDirectory::For purpose)
    : data(purpose == league::DataDirectory::For::writing ? data_path_to_write(arguments) : data_path(arguments),
           known_games(), purpose),
      league(league::choose_league(data.database(), arguments.text("--league"))) {
  if (data.is_new() && purpose != league::DataDirectory::For::writing) {
    tell("liga: nothing is stored in " + data.path().string() + " yet\n");
  }
}

}  // namespace liga::cli
