#pragma once

#include "arguments/command.hpp"
#include "liga/games/catalogue.hpp"
#include "liga/league/storage/data_directory.hpp"
#include "liga/model/account.hpp"
#include "liga/referee/play_resources.hpp"
#include "liga/referee/slots.hpp"
#include "output/terminal.hpp"

// The options that several commands share, and what those options choose. Only the main thread uses these. A function
// that reads an option throws UsageError if its value is invalid.
namespace liga::cli {

using league::DataDirectory;

inline constexpr Parameter kBotArgument{"BOT", "cli.help.common.bot"};
inline constexpr Parameter kDataOption{"--data DIR", "cli.help.common.data"};
inline constexpr Parameter kLeagueOption{"--league NAME", "cli.help.common.league"};
inline constexpr Parameter kJsonOption{"--json", "cli.help.common.json"};
inline constexpr Parameter kJobsOption{"--jobs N", "cli.help.common.jobs"};
inline constexpr Parameter kSetOption{"--set KEY=VALUE", "cli.help.common.set"};
inline constexpr Parameter kSemicolonsOption{"--semicolons", "cli.help.common.semicolons"};
inline constexpr Parameter kSandboxOption{"--sandbox on|off", "cli.help.common.sandbox"};
Parameter game_option();

// Returns the games that this process knows. Every other module is given them from here.
const games::Catalogue& known_games();

sandbox::Protection chosen_protection(const Arguments& arguments);
std::size_t chosen_jobs(const Arguments& arguments);
// Returns the settings of a match of `game`: the defaults, changed by each --set.
Settings chosen_play_settings(const Arguments& arguments, const games::Game& game);
// Reads the configuration file that --config names, or else the one in the data directory.
Settings chosen_configuration(const Arguments& arguments);
// Returns `configuration` with the values of --listen, --public-url and the --nats options in place of its own.
Settings with_flags_applied(const Arguments& arguments, Settings configuration);
// Returns "table", "json" or "csv", as --format or --json chooses.
std::string chosen_format(const Arguments& arguments);
// Returns the class that --class names, or empty text for every class.
std::string chosen_class(const Arguments& arguments, league::Database& database);
// Returns the files and folders in a folder that the user has named, in order and without those that are ignored.
std::vector<fs::path> children_of(const fs::path& folder);

// Returns `csv` with the separator that --semicolons chooses.
std::string with_chosen_separator(const Arguments& arguments, const std::string& csv);

// Prints a command's result: `json` if --json was given, and otherwise `text` or `table`. Returns `done`.
ExitStatus print_result(const Arguments& arguments, const Json& json, std::string_view text);
ExitStatus print_result(const Arguments& arguments, const Json& json, TextTable& table);

fs::path data_path(const Arguments& arguments);
// Opens the chosen data directory. Creating one is announced, because the cause is often a mistyped path.
DataDirectory open_data(const Arguments& arguments, DataDirectory::For purpose);

// Whoever can open the data directory has every right.
inline Account terminal_account() { return {.role = Account::Role::organiser}; }

// The open data directory and the league that a command is about. The command owns it while it runs.
struct LeagueContext {
  LeagueContext(const Arguments& arguments, DataDirectory::For purpose);

  league::Database& database() { return data.database(); }

  DataDirectory data;
  League league;
};

// The program cache and the slots with which this machine plays fixtures. The command owns it, and must keep it alive
// for as long as anything uses its resources().
struct LocalMachine {
  explicit LocalMachine(const Arguments& arguments)
      : LocalMachine(chosen_protection(arguments), chosen_jobs(arguments)) {}
  LocalMachine(sandbox::Protection chosen, std::size_t jobs) : protection(chosen), slots(resources(), jobs) {}
  // Takes the values of --jobs and --sandbox from the data directory's configuration where they were not typed.
  static LocalMachine configured(const Arguments& arguments, std::int64_t fewest_jobs = 1);

  [[nodiscard]] referee::PlayResources resources() const { return {known_games(), programs, protection}; }

  sandbox::Protection protection;
  referee::ProgramCache programs;
  referee::Slots slots;
};

}  // namespace liga::cli
