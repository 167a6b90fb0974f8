#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "liga/league/entrants/entrant_changes.hpp"
#include "liga/league/exports/json.hpp"
#include "options.hpp"
#include "output/terminal.hpp"

namespace liga::cli {
namespace {

using league::DataDirectory;

Status list_entrants(const Arguments& arguments) {
  LeagueContext context(arguments, DataDirectory::For::reading);
  Json all = Json::array();
  TextTable table({"Entrant", "Status", "Submission"});
  for (const Entrant& entrant : league::entrants_in(context.database(), context.league.id)) {
    all.push_back(league::json_of(entrant));
    table.add({entrant.name, std::string(name_of(entrant.status)),
               entrant.current ? std::to_string(number_of(*entrant.current)) : "-"});
  }
  arguments.has("--json") ? print_json(all) : table.print();
  return Status::done;
}

template <Entrant::Status kStatus>
Status change(const Arguments& arguments) {
  LeagueContext context(arguments, DataDirectory::For::updating);
  Entrant entrant = league::entrant_named(context.database(), context.league.id, arguments.required("NAME"));
  league::set_status(context.database(), entrant.id, entrant.status = kStatus);
  arguments.has("--json") ? print_json(league::json_of(entrant))
                          : print(fmt::format("{} is {}.\n", entrant.name, name_of(kStatus)));
  return Status::done;
}

}  // namespace

std::vector<Command> entrant_commands() {
  const std::vector<Parameter> one = {
      {"NAME", "", "The entrant", Parameter::Count::required}, data_option(), league_option(), json_option()};
  return {
      {"entrant list",
       "List the entrants",
       "liga entrant list",
       {data_option(), league_option(), json_option()},
       list_entrants},
      {"entrant withdraw", "Leave an entrant out of later rounds; its results stand", "liga entrant withdraw Ala", one,
       change<Entrant::Status::withdrawn>},
      {"entrant disqualify", "Take an entrant out of every table; the others move up", "liga entrant disqualify Ala",
       one, change<Entrant::Status::disqualified>},
      {"entrant reinstate", "Undo a withdrawal or a disqualification", "liga entrant reinstate Ala", one,
       change<Entrant::Status::active>},
  };
}

}  // namespace liga::cli
