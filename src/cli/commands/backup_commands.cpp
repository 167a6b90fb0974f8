#include <nlohmann/json.hpp>

#include "liga/league/storage/backup.hpp"
#include "options.hpp"
#include "output/terminal.hpp"

namespace liga::cli {
namespace {

Status report(const Arguments& arguments, const std::string& news) {
  arguments.has("--json") ? print_json({{"file", arguments.required("FILE")}, {"data", data_path(arguments).string()}})
                          : print(news + '\n');
  return Status::done;
}

Status back_up(const Arguments& arguments) {
  league::DataDirectory data(data_path(arguments), known_games(), league::DataDirectory::For::reading);
  if (const auto kept = league::back_up(data, arguments.required("FILE")))
    tell("liga: the earlier backup is not of " + fs::absolute(data.path()).string() + ", so it is kept as " +
         kept->string() + '\n');
  return report(arguments, "Everything is in " + arguments.required("FILE") +
                               ". It holds sources and secrets, so keep it private.");
}

Status restore(const Arguments& arguments) {
  league::restore(arguments.required("FILE"), data_path(arguments));
  return report(arguments, "Restored into " + data_path(arguments).string() + ". Commands use it with --data.");
}

}  // namespace

std::vector<Command> backup_commands() {
  const std::vector<Parameter> parameters = {
      {"FILE", "", "The backup", Parameter::Count::required}, data_option(), json_option()};
  return {
      {"backup", "Copy everything to one file, even while the daemon runs", "liga backup liga-2027-01-15.backup",
       parameters, back_up},
      {"restore", "Fill an empty data directory from a backup", "liga restore liga-2027-01-15.backup --data restored",
       parameters, restore},
  };
}

}  // namespace liga::cli
