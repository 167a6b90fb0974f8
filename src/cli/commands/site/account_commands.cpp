#include <nlohmann/json.hpp>

#include "arguments/options.hpp"
#include "commands/commands.hpp"
#include "liga/league/accounts/account_json.hpp"
#include "liga/league/accounts/accounts.hpp"
#include "liga/league/accounts/people.hpp"
#include "output/terminal.hpp"

namespace liga::cli {
namespace {

// Prints an account, or the sentence `outcome`, which is given the argument "name".
ExitStatus print_account(const Arguments& arguments, const Account& account, Message outcome,
                         const std::string& password = "") {
  Json object = league::json_of_account(account);
  if (!password.empty()) object["password"] = password;
  const bool generated = !password.empty() && !arguments.has("--password");
  outcome.arguments.push_back({"name", account.name});
  return print_result(arguments, object,
                      generated ? say_line("cli.account.with_password", {{"outcome", outcome}, {"password", password}})
                                : say(outcome) + '\n');
}

Account::Role chosen_role(const Arguments& arguments) {
  arguments.expect_at_most_one({"--organiser", "--assistant"});
  if (arguments.has("--assistant")) return Account::Role::assistant;
  return arguments.has("--organiser") ? Account::Role::organiser : Account::Role::contestant;
}

// Returns each league that --league names, or else the only one.
std::vector<LeagueId> chosen_leagues(const Arguments& arguments) {
  DataDirectory stored = open_data(arguments, DataDirectory::For::reading);
  std::vector<LeagueId> leagues;
  for (const std::string& name : arguments.texts("--league"))
    leagues.push_back(league::choose_league(stored.database(), name).id);
  if (leagues.empty()) leagues.push_back(league::choose_league(stored.database(), std::nullopt).id);
  return leagues;
}

ExitStatus add_account(const Arguments& arguments) {
  const std::string password = arguments.text("--password").value_or(league::first_password());
  const Account prepared = league::prepare_account(
      {arguments.required("NAME"), password, arguments.text("--real-name").value_or(""),
       arguments.text("--class").value_or(""), chosen_role(arguments), arguments.text("--student-id").value_or(""),
       arguments.has("--assistant") ? chosen_leagues(arguments) : std::vector<LeagueId>()});
  DataDirectory data = open_data(arguments, DataDirectory::For::writing);
  return print_account(arguments, league::insert_account(data.database(), prepared, league::AccountCreator::organiser),
                       {"cli.account.added"}, password);
}

ExitStatus list_accounts(const Arguments& arguments) {
  DataDirectory data = open_data(arguments, DataDirectory::For::reading);
  Json all = Json::array();
  TextTable table(headings({"nickname", "role", "real_name", "class", "student_id"}));
  for (const Account& account : league::all_accounts(data.database())) {
    all.push_back(league::json_of_account(account));
    table.add({account.name,
               say_word("role", name_of(account.role)) + (account.disabled ? say("cli.account.mark_disabled") : ""),
               account.real_name, account.school_class, account.student_id});
  }
  return print_result(arguments, all, table);
}

ExitStatus reset_password(const Arguments& arguments) {
  DataDirectory data = open_data(arguments, DataDirectory::For::updating);
  const std::string password = arguments.text("--password").value_or(league::first_password());
  return print_account(arguments, league::reset_password(data.database(), arguments.required("NAME"), password),
                       {"cli.account.reset"}, password);
}

template <bool kDisabled>
ExitStatus set_disabled(const Arguments& arguments) {
  DataDirectory data = open_data(arguments, DataDirectory::For::updating);
  league::set_disabled(data.database(), arguments.required("NAME"), kDisabled);
  return print_account(arguments, league::account_named(data.database(), arguments.required("NAME")),
                       {kDisabled ? "cli.account.disabled" : "cli.account.enabled"});
}

ExitStatus rename_account(const Arguments& arguments) {
  DataDirectory data = open_data(arguments, DataDirectory::For::updating);
  return print_account(
      arguments, league::rename_account(data.database(), arguments.required("NAME"), arguments.required("NICKNAME")),
      {"cli.account.renamed"});
}

ExitStatus delete_account(const Arguments& arguments) {
  DataDirectory data = open_data(arguments, DataDirectory::For::updating);
  const Account account = league::account_named(data.database(), arguments.required("NAME"));
  league::delete_account(data.database(), account.name, referee::ProgramCache());
  return print_account(arguments, account, {"cli.account.deleted"});
}

ExitStatus edit_account(const Arguments& arguments) {
  const league::AccountEdit edit{arguments.text("--real-name"), arguments.text("--class"),
                                 arguments.text("--student-id")};
  if (!edit.real_name && !edit.school_class && !edit.student_id) throw UsageError(Message{"cli.account.no_change"});
  DataDirectory data = open_data(arguments, DataDirectory::For::updating);
  const std::string name = league::public_name(data.database(), arguments.required("NAME"));
  return print_account(arguments, league::edit_account(data.database(), name, edit), {"cli.account.updated"});
}

ExitStatus merge_accounts(const Arguments& arguments) {
  DataDirectory data = open_data(arguments, DataDirectory::For::updating);
  const std::string& from = arguments.required("FROM");
  return print_account(arguments, league::merge_people(data.database(), from, arguments.required("INTO")),
                       {"cli.account.merged", {{"from", from}}});
}

ExitStatus show_join_code(const Arguments& arguments) {
  DataDirectory data = open_data(arguments, DataDirectory::For::writing);
  const std::string code = (arguments.has("--new") ? league::renew_join_code : league::join_code)(data.database());
  return print_result(arguments, {{"join_code", code}}, code + '\n');
}

}  // namespace

void add_account_commands(CommandList& commands) {
  const CommandDefiner define{commands, {kDataOption, kJsonOption}};
  constexpr Parameter kName{"NAME", "cli.help.account.name"};
  constexpr Parameter kPassword{"--password TEXT", "cli.help.account.password"};
  define("account add", add_account, "cli.help.account_add", "Sowa --real-name 'Ala Kot' --class 3b")
      .takes({kName, kPassword})
      .takes("--real-name TEXT", "cli.help.account_add.real_name")
      .takes("--class TEXT", "cli.help.account_add.class")
      .takes("--student-id TEXT", "cli.help.account_add.student_id")
      .takes("--organiser", "cli.help.account_add.organiser")
      .takes("--assistant", "cli.help.account_add.assistant")
      .takes("--league NAME", "cli.help.account_add.league");
  define("account list", list_accounts, "cli.help.account_list");
  define("account edit", edit_account, "cli.help.account_edit", "Sowa --real-name 'Ala Kotowska' --class 4b")
      .takes("NAME", "cli.help.account_edit.name")
      .takes("--real-name TEXT", "cli.help.account_edit.real_name")
      .takes("--class TEXT", "cli.help.account_edit.class")
      .takes("--student-id TEXT", "cli.help.account_edit.student_id");
  define("account merge", merge_accounts, "cli.help.account_merge", "player7 Sowa")
      .takes("FROM", "cli.help.account_merge.from")
      .takes("INTO", "cli.help.account_merge.into");
  define("account reset", reset_password, "cli.help.account_reset", "Sowa").takes({kName, kPassword});
  define("account rename", rename_account, "cli.help.account_rename", "player7 Sowa")
      .takes({kName, {"NICKNAME", "cli.help.account_rename.nickname"}});
  define("account disable", set_disabled<true>, "cli.help.account_disable", "Sowa").takes({kName});
  define("account enable", set_disabled<false>, "cli.help.account_enable", "Sowa").takes({kName});
  define("account delete", delete_account, "cli.help.account_delete", "Sowa").takes({kName});
  define("account code", show_join_code, "cli.help.account_code", "--new").takes("--new", "cli.help.account_code.new");
}

}  // namespace liga::cli
