#include <nlohmann/json.hpp>

#include <ranges>

#include "arguments/options.hpp"
#include "commands/commands.hpp"
#include "liga/core/text.hpp"
#include "liga/league/accounts/accounts.hpp"
#include "liga/league/exports/json.hpp"
#include "output/terminal.hpp"
#include "output/words.hpp"

namespace liga::cli {
namespace {

ExitStatus list_assistants(const Arguments& arguments) {
  DataDirectory data = open_data(arguments, DataDirectory::For::reading);
  Json all = Json::array();
  TextTable table(headings({"nickname", "real_name", "league"}));
  for (const Account& account : league::all_accounts(data.database())) {
    if (account.role != Account::Role::assistant) continue;
    std::vector<std::string> leagues;
    leagues.reserve(account.assisted.size());
    for (const LeagueId id : account.assisted) leagues.push_back(league::league_by_id(data.database(), id).name);
    all.push_back({{"name", account.name}, {"leagues", leagues}});
    table.add({account.name, account.real_name, join(leagues, ", ")});
  }
  return print_result(arguments, all, table);
}

template <bool kAssists>
ExitStatus set_assisting(const Arguments& arguments) {
  LeagueContext context(arguments, DataDirectory::For::updating);
  const Account account = league::account_named(context.database(), arguments.required("NAME"));
  league::set_assisting(context.database(), account, context.league.id, kAssists);
  return print_result(arguments, {{"name", account.name}, {"league", context.league.name}, {"assists", kAssists}},
                      say_line(kAssists ? "cli.assistant.assists" : "cli.assistant.released",
                               {{"name", account.name}, {"league", context.league.name}}));
}

ExitStatus show_history(const Arguments& arguments) {
  LeagueContext context(arguments, DataDirectory::For::reading);
  const league::Calendar calendar = league::calendar_of(context.database(), context.league.settings);
  const std::vector<HistoryEntry> newest =
      league::history_of(context.database(), context.league.id, Setting::kNoLimit,
                         arguments.number("--last", 1).value_or(Setting::kNoLimit));
  Json all = Json::array();
  TextTable table(headings({"when", "who", "what"}));
  for (const HistoryEntry& entry : std::views::reverse(newest)) {
    all.push_back(league::json_of(entry));
    table.add({calendar.say(entry.at, terminal_locale()), say(league::who_did(entry)), say(entry.what)});
  }
  return print_result(arguments, all, table);
}

}  // namespace

void add_staff_commands(CommandList& commands) {
  constexpr Parameter kName{"NAME", "cli.help.account.name"};
  CommandDefiner{commands, {kDataOption, kJsonOption}}("assistant list", list_assistants, "cli.help.assistant_list");
  const CommandDefiner define{commands, {kDataOption, kLeagueOption, kJsonOption}};
  define("assistant add", set_assisting<true>, "cli.help.assistant_add", "Wrona --league juniors").takes({kName});
  define("assistant remove", set_assisting<false>, "cli.help.assistant_remove", "Wrona --league juniors")
      .takes({kName});
  define("history", show_history, "cli.help.history", "--last 20").takes("--last N", "cli.help.history.last");
}

}  // namespace liga::cli
