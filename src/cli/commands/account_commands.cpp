#include <fcntl.h>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "liga/core/text.hpp"
#include "liga/league/class_list.hpp"
#include "options.hpp"
#include "output/terminal.hpp"

namespace liga::cli {
namespace {

using league::Account;
using league::DataDirectory;

Json json_of(const Account& account) {
  return {{"name", account.name},
          {"role", name_of(account.role)},
          {"real_name", account.real_name},
          {"class", account.school_class},
          {"disabled", account.disabled}};
}

Status report(const Arguments& arguments, const Account& account, const std::string& news,
              const std::string& password = "") {
  Json object = json_of(account);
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
                               arguments.has("--organiser") ? Account::Role::organiser : Account::Role::contestant});
  DataDirectory data(data_path_to_write(arguments), DataDirectory::For::writing);
  return report(arguments, league::insert_account(data.database(), prepared, league::Creator::organiser), "is added",
                password);
}

Status list(const Arguments& arguments) {
  DataDirectory data(data_path(arguments), DataDirectory::For::reading);
  Json all = Json::array();
  TextTable table({"Nickname", "Role", "Real name", "Class"});
  for (const Account& account : store::accounts(data.database())) {
    all.push_back(json_of(account));
    table.add({account.name, std::string(name_of(account.role)) + (account.disabled ? ", disabled" : ""),
               account.real_name, account.school_class});
  }
  arguments.has("--json") ? print_json(all) : table.print();
  return Status::done;
}

Status reset(const Arguments& arguments) {
  DataDirectory data(data_path(arguments), DataDirectory::For::updating);
  const std::string password = arguments.text("--password").value_or(league::first_password());
  league::set_password(data.database(), arguments.required("NAME"), password);
  return report(arguments, league::account_named(data.database(), arguments.required("NAME")),
                "has a new password, and no tokens", password);
}

template <bool kDisabled>
Status set_disabled(const Arguments& arguments) {
  DataDirectory data(data_path(arguments), DataDirectory::For::updating);
  league::set_disabled(data.database(), arguments.required("NAME"), kDisabled);
  return report(arguments, league::account_named(data.database(), arguments.required("NAME")),
                kDisabled ? "is disabled" : "is enabled");
}

Status rename(const Arguments& arguments) {
  DataDirectory data(data_path(arguments), DataDirectory::For::updating);
  return report(arguments,
                league::rename_account(data.database(), arguments.required("NAME"), arguments.required("NICKNAME")),
                "is the new nickname");
}

Status remove(const Arguments& arguments) {
  DataDirectory data(data_path(arguments), DataDirectory::For::updating);
  const Account account = league::account_named(data.database(), arguments.required("NAME"));
  league::delete_account(data.database(), account.name, referee::ProgramCache());
  return report(arguments, account, "is deleted, with their sources. Their opponents' results stand");
}

std::vector<league::Pupil> pupils_in(const Arguments& arguments) {
  const std::string& path = arguments.required("FILE");
  std::error_code error;
  const std::uint64_t size = fs::file_size(path, error);
  if (error) throw UsageError(fmt::format("cannot read {}: {}", path, error.message()));
  if (size > league::kLargestClassList)
    throw Refusal(
        fmt::format("{} is larger than the limit of {} MiB for a class list", path, league::kLargestClassList / kMiB));
  return league::read_class_list(read_file(path), arguments.text("--class").value_or(""));
}

// The passwords are known nowhere else, so a file of them is never replaced.
void hand_over(const Arguments& arguments, const std::vector<league::Enrolled>& enrolled) {
  const std::string csv = chosen_csv(arguments, league::csv_of(enrolled));
  if (const auto path = arguments.text("--output")) {
    if (std::error_code ignored; !enrolled.empty() && fs::exists(*path, ignored))
      throw Refusal(
          *path +
          " exists, and may hold passwords that are known nowhere else. Nobody was added: give --output a new name");
    if (!enrolled.empty()) write_all(open_file(*path, O_WRONLY | O_CREAT | O_EXCL, 0600).get(), csv, *path);
  } else if (!arguments.has("--json")) {
    print_exactly(csv);
  }
  Json all = Json::array();
  for (const auto& [account, password] : enrolled) all.emplace_back(json_of(account))["password"] = password;
  if (arguments.has("--json")) print_json(all);
  flush_output();
}

Status import(const Arguments& arguments) {
  const std::vector<league::Pupil> pupils = pupils_in(arguments);
  DataDirectory data(data_path_to_write(arguments), DataDirectory::For::writing);
  std::size_t added = 0;
  league::import_class(data.database(), pupils, [&](const std::vector<league::Enrolled>& enrolled) {
    hand_over(arguments, enrolled);
    added = enrolled.size();
  });
  tell(fmt::format("Added {} of the {} on the list{}.\n", added, pupils.size(),
                   added < pupils.size() ? "; the rest have accounts already" : ""));
  return Status::done;
}

Status export_class(const Arguments& arguments) {
  Place place(arguments, DataDirectory::For::reading);
  const std::string chosen = arguments.text("--class").value_or("");
  const std::vector<std::string> classes = league::class_names(place.database());
  if (!chosen.empty() && std::ranges::count(classes, league::class_key(chosen), league::class_key) == 0)
    tell("liga: " + no_such("class", chosen, classes).text() + '\n');
  print_exactly(chosen_csv(arguments, league::csv_of_class(place.database(), place.league.id, chosen)));
  return Status::done;
}

Status code(const Arguments& arguments) {
  DataDirectory data(data_path_to_write(arguments), DataDirectory::For::writing);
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
        {"--organiser", "", "Make it an organiser"},
        data_option(),
        json_option()},
       add},
      {"account list",
       "List the accounts, with their real names",
       "liga account list",
       {data_option(), json_option()},
       list},
      {"account import",
       "Add accounts from a class list, and write their first passwords",
       "liga account import 3b.csv --output passwords.csv",
       {{"FILE", "", "The list, as a spreadsheet saves CSV", Parameter::Count::required},
        {"--output", "FILE", "A new file for the passwords (default: standard output)"},
        {"--class", "TEXT", "The class, where the list has none"},
        semicolons_option(),
        data_option(),
        json_option()},
       import},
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
