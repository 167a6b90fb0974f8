#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "arguments/options.hpp"
#include "commands/commands.hpp"
#include "liga/league/accounts/accounts.hpp"
#include "liga/league/accounts/people.hpp"
#include "output/account_output.hpp"
#include "output/terminal.hpp"

namespace liga::cli {
namespace {

// Prints an account, or a sentence in which `outcome` follows its name.
ExitStatus print_account(const Arguments& arguments, const Account& account, const std::string& outcome,
                         const std::string& password = "") {
  Json object = json_of_account(account);
  if (!password.empty()) object["password"] = password;
  const bool generated = !password.empty() && !arguments.has("--password");
  return print_result(arguments, object,
                      fmt::format("{} {}.{}\n", account.name, outcome, generated ? " Password: " + password : ""));
}

ExitStatus add_account(const Arguments& arguments) {
  const std::string password = arguments.text("--password").value_or(league::first_password());
  const Account prepared =
      league::prepare_account({arguments.required("NAME"), password, arguments.text("--real-name").value_or(""),
                               arguments.text("--class").value_or(""),
                               arguments.has("--organiser") ? Account::Role::organiser : Account::Role::contestant,
                               arguments.text("--student-id").value_or("")});
  DataDirectory data = open_data(arguments, DataDirectory::For::writing);
  return print_account(arguments, league::insert_account(data.database(), prepared, league::Creator::organiser),
                       "has been added", password);
}

ExitStatus list_accounts(const Arguments& arguments) {
  DataDirectory data = open_data(arguments, DataDirectory::For::reading);
  Json all = Json::array();
  TextTable table({"Nickname", "Role", "Real name", "Class", "Student id"});
  for (const Account& account : league::all_accounts(data.database())) {
    all.push_back(json_of_account(account));
    table.add({account.name, std::string(name_of(account.role)) + (account.disabled ? ", disabled" : ""),
               account.real_name, account.school_class, account.student_id});
  }
  return print_result(arguments, all, table);
}

ExitStatus reset_password(const Arguments& arguments) {
  DataDirectory data = open_data(arguments, DataDirectory::For::updating);
  const std::string password = arguments.text("--password").value_or(league::first_password());
  return print_account(arguments, league::reset_password(data.database(), arguments.required("NAME"), password),
                       "has a new password, and their tokens are revoked", password);
}

template <bool kDisabled>
ExitStatus set_disabled(const Arguments& arguments) {
  DataDirectory data = open_data(arguments, DataDirectory::For::updating);
  league::set_disabled(data.database(), arguments.required("NAME"), kDisabled);
  return print_account(arguments, league::account_named(data.database(), arguments.required("NAME")),
                       kDisabled ? "is disabled" : "is enabled");
}

ExitStatus rename_account(const Arguments& arguments) {
  DataDirectory data = open_data(arguments, DataDirectory::For::updating);
  return print_account(
      arguments, league::rename_account(data.database(), arguments.required("NAME"), arguments.required("NICKNAME")),
      "is the new nickname");
}

ExitStatus delete_account(const Arguments& arguments) {
  DataDirectory data = open_data(arguments, DataDirectory::For::updating);
  const Account account = league::account_named(data.database(), arguments.required("NAME"));
  league::delete_account(data.database(), account.name, referee::ProgramCache());
  return print_account(arguments, account, "is deleted, with their sources. Their opponents keep their results");
}

ExitStatus edit_account(const Arguments& arguments) {
  const league::AccountEdit edit{arguments.text("--real-name"), arguments.text("--class"),
                                 arguments.text("--student-id")};
  if (!edit.real_name && !edit.school_class && !edit.student_id)
    throw UsageError("say what to change, with --real-name, --class or --student-id");
  DataDirectory data = open_data(arguments, DataDirectory::For::updating);
  const std::string name = league::public_name(data.database(), arguments.required("NAME"));
  return print_account(arguments, league::edit_account(data.database(), name, edit), "has been updated");
}

ExitStatus merge_accounts(const Arguments& arguments) {
  DataDirectory data = open_data(arguments, DataDirectory::For::updating);
  const std::string& from = arguments.required("FROM");
  return print_account(arguments, league::merge_people(data.database(), from, arguments.required("INTO")),
                       "now has the programs and results of " + from);
}

ExitStatus show_join_code(const Arguments& arguments) {
  DataDirectory data = open_data(arguments, DataDirectory::For::writing);
  const std::string code = (arguments.has("--new") ? league::renew_join_code : league::join_code)(data.database());
  return print_result(arguments, {{"join_code", code}}, code + '\n');
}

}  // namespace

void add_account_commands(CommandList& commands) {
  const CommandDefiner define{commands, {kDataOption, kJsonOption}};
  constexpr Parameter kName{"NAME", "The account's nickname"};
  constexpr Parameter kPassword{"--password TEXT", "The password (default: a random one, shown once)"};
  define("account add", add_account, "Add an account, which takes over any entrant of the same name",
         "Sowa --real-name 'Ala Kot' --class 3b")
      .takes({kName, kPassword})
      .takes("--real-name TEXT", "The pupil's real name, which only organisers see")
      .takes("--class TEXT", "The pupil's class, which only organisers see")
      .takes("--student-id TEXT", "The id by which a class list identifies the pupil, which only organisers see")
      .takes("--organiser", "Make the account an organiser");
  define("account list", list_accounts, "List the accounts, with their real names");
  define("account edit", edit_account, "Correct a real name, a class or a student id",
         "Sowa --real-name 'Ala Kotowska' --class 4b")
      .takes("NAME", "The account's nickname, real name or student id")
      .takes("--real-name TEXT", "The new real name")
      .takes("--class TEXT", "The new class")
      .takes("--student-id TEXT", "The new student id; empty text clears any of these three");
  define("account merge", merge_accounts, "Give one account the programs and results of another account or entrant",
         "player7 Sowa")
      .takes("FROM", "The account, or the entrant with no account, that is removed")
      .takes("INTO", "The account that stays, with its nickname and password");
  define("account reset", reset_password, "Give an account a new password, and revoke its tokens", "Sowa")
      .takes({kName, kPassword});
  define("account rename", rename_account, "Change a nickname", "player7 Sowa")
      .takes({kName, {"NICKNAME", "The new nickname"}});
  define("account disable", set_disabled<true>, "Keep an account from signing in", "Sowa").takes({kName});
  define("account enable", set_disabled<false>, "Let a disabled account sign in", "Sowa").takes({kName});
  define("account delete", delete_account, "Permanently remove an account's personal data and sources", "Sowa")
      .takes({kName});
  define("account code", show_join_code, "Show the join code", "--new")
      .takes("--new", "Replace the code with a new one");
}

}  // namespace liga::cli
