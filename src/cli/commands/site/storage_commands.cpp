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
    warn({"cli.backup.kept", {{"folder", fs::absolute(data.path()).string()}, {"file", kept->string()}}});
  return print_backup_result(arguments, say("cli.backup.done", {{"file", arguments.required("FILE")}}));
}

ExitStatus restore(const Arguments& arguments) {
  league::restore(arguments.required("FILE"), data_path(arguments));
  return print_backup_result(arguments, say("cli.restore.done", {{"folder", data_path(arguments).string()}}));
}

ExitStatus rebuild(const Arguments& arguments) {
  DataDirectory data = open_data(arguments, DataDirectory::For::updating);
  const bool were_right = league::rebuild_tables(data.database());
  return print_result(arguments, {{"changed", !were_right}},
                      were_right ? say_line("cli.rebuild.agreed") : say_line("cli.rebuild.corrected"));
}

}  // namespace

void add_storage_commands(CommandList& commands) {
  const CommandDefiner define{commands, {kDataOption, kJsonOption}};
  constexpr Parameter kFile{"FILE", "cli.help.storage.file"};
  define("backup", back_up, "cli.help.backup", "liga-2027-01-15.backup").takes({kFile});
  define("restore", restore, "cli.help.restore", "liga-2027-01-15.backup --data restored").takes({kFile});
  define("rebuild", rebuild, "cli.help.rebuild");
}

}  // namespace liga::cli
