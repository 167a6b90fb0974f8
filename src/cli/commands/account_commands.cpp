#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "liga/core/message.hpp"
#include "liga/core/spelling.hpp"
#include "liga/league/accounts/class_list.hpp"
#include "liga/league/accounts/people.hpp"
#include "options.hpp"
#include "output/account_output.hpp"
#include "output/terminal.hpp"

namespace liga::cli {
namespace {

using league::DataDirectory;

Status report(const Arguments& arguments, const Account& account, const std::string& news,
              const std::string& password = "") {
  Json object = json_of_account(account);
  if (!password.empty()) object["password"] = password;
  const bool made_up = !password.empty() && !arguments.has("--password");
  arguments.has("--json")
      ? print_json(object)
      : print(fmt::format("{} {}.{}\n", account.name, news, made_up ? " Password: " + password : ""));
  return Status::done;
}

Status add(const Arguments& arguments) {
  const std::string password = arguments.text("--password").value_or(league::first_password());
  const Account prepared =
      league::prepare_account({arguments.required("NAME"), password, arguments.text("--real-name").value_or(""),
                               arguments.text("--class").value_or(""),
                               arguments.has("--organiser") ? Account::Role::organiser : Account::Role::contestant,
                               arguments.text("--student-id").value_or("")});
  DataDirectory data(data_path_to_write(arguments), known_games(), DataDirectory::For::writing);
  return report(arguments, league::insert_account(data.database(), prepared, league::Creator::organiser), "is added",
                password);
}

Status list(const Arguments& arguments) {
  DataDirectory data(data_path(arguments), known_games(), DataDirectory::For::reading);
  Json all = Json::array();
  TextTable table({"Nickname", "Role", "Real name", "Class", "Student id"});
  for (const Account& account : league::all_accounts(data.database())) {
    all.push_back(json_of_account(account));
    table.add({account.name, std::string(name_of(account.role)) + (account.disabled ? ", disabled" : ""),
               account.real_name, account.school_class, account.student_id});
  }
  arguments.has("--json") ? print_json(all) : table.print();
  return Status::done;
}

Status reset(const Arguments& arguments) {
  DataDirectory data(data_path(arguments), known_games(), DataDirectory::For::updating);
  const std::string password = arguments.text("--password").value_or(league::first_password());
  return report(arguments, league::reset_password(data.database(), arguments.required("NAME"), password),
                "has a new password, and no tokens", password);
}

template <bool kDisabled>
Status set_disabled(const Arguments& arguments) {
  DataDirectory data(data_path(arguments), known_games(), DataDirectory::For::updating);
  league::set_disabled(data.database(), arguments.required("NAME"), kDisabled);
  return report(arguments, league::account_named(data.database(), arguments.required("NAME")),
                kDisabled ? "is disabled" : "is enabled");
}

Status rename(const Arguments& arguments) {
  DataDirectory data(data_path(arguments), known_games(), DataDirectory::For::updating);
  return report(arguments,
                league::rename_account(data.database(), arguments.required("NAME"), arguments.required("NICKNAME")),
                "is the new nickname");
}

Status remove(const Arguments& arguments) {
  DataDirectory data(data_path(arguments), known_games(), DataDirectory::For::updating);
  const Account account = league::account_named(data.database(), arguments.required("NAME"));
  league::delete_account(data.database(), account.name, referee::ProgramCache());
  return report(arguments, account, "is deleted, with their sources. Their opponents' results stand");
}

Status edit_person(const Arguments& arguments) {
  const league::AccountEdit edit{arguments.text("--real-name"), arguments.text("--class"),
                                 arguments.text("--student-id")};
  if (!edit.real_name && !edit.school_class && !edit.student_id)
    throw UsageError("say what to change, with --real-name, --class or --student-id");
  DataDirectory data(data_path(arguments), known_games(), DataDirectory::For::updating);
  const std::string name = league::public_name(data.database(), arguments.required("NAME"));
  return report(arguments, league::edit_account(data.database(), name, edit), "is changed");
}

Status merge_people(const Arguments& arguments) {
  DataDirectory data(data_path(arguments), known_games(), DataDirectory::For::updating);
  const std::string& from = arguments.required("FROM");
  return report(arguments, league::merge_people(data.database(), from, arguments.required("INTO")),
                "now has the programs and results of " + from);
}

Status make_slips(const Arguments& arguments) {
  DataDirectory data(data_path(arguments), known_games(), DataDirectory::For::updating);
  const std::string chosen = arguments.text("--class").value_or("");
  const std::vector<std::string> classes = league::class_names(data.database());
  if (!chosen.empty() && std::ranges::count(classes, league::class_key(chosen), league::class_key) == 0)
    throw UsageError(no_such("class", chosen, classes));
  std::int64_t count = 0;
  league::renew_first_passwords(data.database(), chosen, [&](const std::vector<league::IssuedPassword>& renewed) {
    hand_over_passwords(arguments, renewed);
    count = std::ssize(renewed);
  });
  tell(fmt::format("Made {}. Whoever has chosen their own keeps it.\n", counted(count, "new password")));
  return Status::done;
}

Status export_class(const Arguments& arguments) {
  LeagueContext context(arguments, DataDirectory::For::reading);
  const std::string chosen = arguments.text("--class").value_or("");
  const std::vector<std::string> classes = league::class_names(context.database());
  if (!chosen.empty() && std::ranges::count(classes, league::class_key(chosen), league::class_key) == 0)
    tell("liga: " + no_such("class", chosen, classes).text() + '\n');
  print_exactly(chosen_csv(arguments, league::csv_of_class(context.database(), context.league.id, chosen)));
  return Status::done;
}

Status code(const Arguments& arguments) {
  DataDirectory data(data_path_to_write(arguments), known_games(), DataDirectory::For::writing);
  const std::string code = (arguments.has("--new") ? league::renew_join_code : league::join_code)(data.database());
  arguments.has("--json") ? print_json({{"join_code", code}}) : print(code + '\n');
  return Status::done;
}

}  // namespace

std::vector<Command> account_commands() {
  const Parameter name{"NAME", "", "The nickname", Parameter::Count::required};
  const Parameter password{"--password", "TEXT", "The password (default: a random one, shown once)"};
  const std::vector<Parameter> one = {name, data_option(), json_option()};
  return {
      {"account add",
       "Add an account, which gets any entrant of its name",
       "liga account add Sowa --real-name 'Ala Kot' --class 3b",
       {name,
        password,
        {"--real-name", "TEXT", "For the organiser's eyes only"},
        {"--class", "TEXT", "Likewise"},
        {"--student-id", "TEXT", "Likewise; a class list knows the pupil by it"},
        {"--organiser", "", "Make it an organiser"},
        data_option(),
        json_option()},
       add},
      {"account list",
       "List the accounts, with their real names",
       "liga account list",
       {data_option(), json_option()},
       list},
      import_command(),
      {"account edit",
       "Correct a real name, a class or a student id",
       "liga account edit Sowa --real-name 'Ala Kotowska' --class 4b",
       {{"NAME", "", "The nickname, real name or student id", Parameter::Count::required},
        {"--real-name", "TEXT", "The new real name"},
        {"--class", "TEXT", "The new class"},
        {"--student-id", "TEXT", "The new student id; empty text clears any of these"},
        data_option(),
        json_option()},
       edit_person},
      {"account merge",
       "Give one account the programs and results of another, or of an entrant with none",
       "liga account merge player7 Sowa",
       {{"FROM", "", "The account or entrant that goes", Parameter::Count::required},
        {"INTO", "", "The account that stays, with its nickname and password", Parameter::Count::required},
        data_option(),
        json_option()},
       merge_people},
      {"account slips",
       "Make new first passwords for those who have not chosen their own",
       "liga account slips --class 3b --output passwords.csv",
       {{"--class", "TEXT", "Only this class"},
        {"--output", "FILE", "A new file for the passwords (default: standard output)"},
        semicolons_option(),
        data_option(),
        json_option()},
       make_slips},
      {"account export",
       "Print a class for marking, as CSV",
       "liga account export --class 3b > marks.csv",
       {{"--class", "TEXT", "Only this class"}, semicolons_option(), data_option(), league_option()},
       export_class},
      {"account reset",
       "Give an account a new password, and revoke its tokens",
       "liga account reset Sowa",
       {name, password, data_option(), json_option()},
       reset},
      {"account rename",
       "Change a nickname",
       "liga account rename player7 Sowa",
       {name, {"NICKNAME", "", "The new one", Parameter::Count::required}, data_option(), json_option()},
       rename},
      {"account disable", "Keep an account from signing in", "liga account disable Sowa", one, set_disabled<true>},
      {"account enable", "Let a disabled account sign in again", "liga account enable Sowa", one, set_disabled<false>},
      {"account delete", "Remove an account's personal data and sources for good", "liga account delete Sowa", one,
       remove},
      {"account code",
       "Show the join code",
       "liga account code --new",
       {{"--new", "", "Replace it"}, data_option(), json_option()},
       code},
  };
}

}  // namespace liga::cli
