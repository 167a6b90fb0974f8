#include <nlohmann/json.hpp>

#include "arguments/options.hpp"
#include "commands/commands.hpp"
#include "liga/league/standings/standings.hpp"
#include "liga/league/storage/backup.hpp"
#include "output/terminal.hpp"

namespace liga::cli {
namespace {

ExitStatus print_backup_result(const Arguments& arguments, const std::string& outcome) {
  return print_result(arguments, {{"file", arguments.required("FILE")}, {"data", data_path(arguments).string()}},
                      outcome + '\n');
}

ExitStatus back_up(const Arguments& arguments) {
  DataDirectory data = open_data(arguments, DataDirectory::For::reading);
  if (const auto kept = league::back_up(data, arguments.required("FILE")))
    print_stderr("liga: the earlier backup is not of " + fs::absolute(data.path()).string() + ", so it is kept as " +
                 kept->string() + '\n');
  return print_backup_result(arguments, "The backup is in " + arguments.required("FILE") +
                                            ". It holds sources and secrets, so keep it private.");
}

ExitStatus restore(const Arguments& arguments) {
  league::restore(arguments.required("FILE"), data_path(arguments));
  return print_backup_result(
      arguments, "Restored into " + data_path(arguments).string() + ". Name that directory with --data to use it.");
}

ExitStatus rebuild(const Arguments& arguments) {
  DataDirectory data = open_data(arguments, DataDirectory::For::updating);
  const bool were_right = league::rebuild_tables(data.database());
  return print_result(
      arguments, {{"changed", !were_right}},
      were_right ? "The tables already agreed with the stored matches.\n" : "The tables have been corrected.\n");
}

}  // namespace

void add_storage_commands(CommandList& commands) {
  const CommandDefiner define{commands, {kDataOption, kJsonOption}};
  constexpr Parameter kFile{"FILE", "The backup file"};
  define("backup", back_up, "Copy everything to one file, even while the daemon runs", "liga-2027-01-15.backup")
      .takes({kFile});
  define("restore", restore, "Fill an empty data directory from a backup", "liga-2027-01-15.backup --data restored")
      .takes({kFile});
  define("rebuild", rebuild, "Compute every table again from the stored matches");
}

}  // namespace liga::cli
