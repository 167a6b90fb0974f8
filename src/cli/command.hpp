#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "liga/games/catalogue.hpp"

// Commands are data. command_line.cpp alone turns them into a parser and help.
namespace liga::cli {

// The games of this run of the program. Every other module is given them from here.
const games::Catalogue& known_games();

struct Parameter {
  enum class Count { optional, required, any, at_least_one };

  std::string name;   // "--repeat", or "BOT" for one that is given by its position
  std::string value;  // what an option takes, such as "N", "BOT..." or "[N]"; empty for a flag
  std::string help;
  Count count = Count::optional;
};

// What was typed, by parameter. The accessors throw UsageError, with the range or the nearest choice.
class Arguments {
 public:
  explicit Arguments(std::map<std::string, std::vector<std::string>> given) : given_(std::move(given)) {}

  [[nodiscard]] bool has(const std::string& name) const { return given_.contains(name); }
  [[nodiscard]] std::vector<std::string> texts(const std::string& name) const;
  [[nodiscard]] std::optional<std::string> text(const std::string& name) const;
  // Of a parameter that is required.
  [[nodiscard]] const std::string& required(const std::string& name) const { return given_.at(name).back(); }
  [[nodiscard]] std::optional<std::int64_t> number(const std::string& name, std::int64_t least,
                                                   std::int64_t most = std::numeric_limits<std::int64_t>::max()) const;
  // The first choice is the default.
  [[nodiscard]] std::string choice(const std::string& name, const std::vector<std::string>& choices) const;
  void expect_at_most_one(const std::vector<std::string>& names) const;

 private:
  std::map<std::string, std::vector<std::string>> given_;
};

enum class Status { done = 0, refused = 1, usage = 2 };

struct Command {
  std::string name;  // one word or two
  std::string summary;
  std::string example;
  std::vector<Parameter> parameters;
  Status (*run)(const Arguments&) = nullptr;
};

// In the order that the help shows them.
std::vector<Command> all_commands();

Command demo_command();
Command match_command();
Command check_command();
Command bots_command();
Command doctor_command();
Command standings_command();
Command matches_command();
Command log_command();
Command verify_command();
Command rebuild_command();
Command import_command();
std::vector<Command> coach_commands();
std::vector<Command> league_commands();
std::vector<Command> submission_commands();
std::vector<Command> entrant_commands();
std::vector<Command> round_commands();
std::vector<Command> schedule_commands();
std::vector<Command> work_commands();
std::vector<Command> daemon_commands();
std::vector<Command> worker_commands();
std::vector<Command> account_commands();
std::vector<Command> backup_commands();
std::vector<Command> reference_commands();

// Runs what `words`, the arguments after the program's name, ask for.
Status run_command_line(std::vector<std::string> words);

}  // namespace liga::cli
