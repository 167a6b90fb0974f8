#include <fcntl.h>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "arguments/options.hpp"
#include "commands/commands.hpp"
#include "liga/core/files.hpp"
#include "liga/core/spelling.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "liga/league/accounts/class_list.hpp"
#include "liga/league/accounts/names.hpp"
#include "output/account_output.hpp"
#include "output/terminal.hpp"

namespace liga::cli {
namespace {

// Splits KEY=VALUE at "=@" or else at the last equals sign. A heading or a class in the key may contain an equals sign,
// and so may the nickname after "=@".
std::pair<std::string, std::string> split_assignment(const std::string& text, const char* option, const char* example) {
  const std::size_t equals = contains(text, "=@") ? text.find("=@") : text.rfind('=');
  if (equals == std::string::npos)
    throw UsageError(fmt::format("{} takes something like {}, not '{}'", option, example, excerpt(text)));
  return {text.substr(0, equals), text.substr(equals + 1)};
}

league::ListOptions chosen_list_options(const Arguments& arguments) {
  league::ListOptions options{.encoding = arguments.text("--encoding").value_or(std::string(kUtf8)),
                              .header_row = arguments.number("--header-row", 0),
                              .usual_class = arguments.text("--class").value_or(""),
                              .skipped_rows = league::row_numbers(join(arguments.texts("--skip-rows"), ",")),
                              .taken_rows = league::row_numbers(join(arguments.texts("--take-rows"), ","))};
  for (const std::string& text : arguments.texts("--column")) {
    const auto [column, use] = split_assignment(text, "--column", "Email=id or 3=class");
    options.columns[column] = league::column_use_named(use);
  }
  return options;
}

league::ListLayout chosen_list(const Arguments& arguments, const league::ListOptions& options) {
  const std::string& path = arguments.required("FILE");
  std::error_code error;
  const std::uint64_t size = fs::file_size(path, error);
  if (error) throw UsageError(fmt::format("cannot read {}: {}", path, error.message()));
  if (size > league::kLargestClassList)
    throw Refusal(
        fmt::format("{} is larger than the limit of {} MiB for a class list", path, league::kLargestClassList / kMiB));
  try {
    return league::lay_out_list(read_file(path), options);
  } catch (const DecodingError& failed) {
    throw Refusal(
        fmt::format("{}: {}. Save the list as \"CSV UTF-8\", or name its encoding, such as --encoding windows-1250 "
                    "(Polish Excel), windows-1252 (English Excel) or utf-16 (\"Unicode text\"). With --dry-run you can "
                    "check the names first",
                    path, failed.what()));
  }
}

// Writes first passwords as CSV, to the file that --output names or else to standard output; --json prints them as
// JSON. The passwords are kept nowhere else, so this throws Refusal rather than replace a file.
void write_first_passwords(const Arguments& arguments, const std::vector<league::IssuedPassword>& enrolled) {
  const std::string csv = with_chosen_separator(arguments, league::csv_of(enrolled));
  if (const auto path = arguments.text("--output")) {
    if (std::error_code ignored; !enrolled.empty() && fs::exists(*path, ignored))
      throw Refusal(*path +
                    " exists, and may hold passwords that are known nowhere else. Nobody was added or changed: give "
                    "--output a new name");
    if (!enrolled.empty()) write_all(open_file(*path, O_WRONLY | O_CREAT | O_EXCL, 0600).get(), csv, *path);
  } else if (!arguments.has("--json")) {
    print_raw(csv);
  }
  Json all = Json::array();
  for (const auto& [account, password] : enrolled) all.emplace_back(json_of_account(account))["password"] = password;
  if (arguments.has("--json")) print_json(all);
  flush_output();
}

ExitStatus import_class_list(const Arguments& arguments) {
  const league::ListOptions options = chosen_list_options(arguments);
  league::Answers answers;
  for (const std::string& text : arguments.texts("--answer")) {
    const auto [key, answer] = split_assignment(text, "--answer", "7=same");
    answers[league::class_key(key)] = answer;
  }
  const league::ListLayout layout = chosen_list(arguments, options);
  const league::ClassList list = league::read_pupils(layout, options);
  // The plan only reads, so a refused list or a dry run does not create a data directory.
  const league::ImportPlan plan = [&] {
    DataDirectory stored = open_data(arguments, DataDirectory::For::reading);
    return league::plan_import(stored.database(), list, answers);
  }();
  if (arguments.has("--dry-run"))
    return print_result(arguments, json_of_plan(layout, list, plan), text_of_plan(layout, list, plan));
  print_stderr(text_of_plan(layout, list, plan));
  if (plan.count(league::PlannedRow::Outcome::undecided) > 0) {
    throw Refusal(
        "nothing was changed. Run the command again with an --answer to each question above. --answer all=new answers "
        "all the others, and --answer all=same those in which the two names are alike");
  }
  DataDirectory data = open_data(arguments, DataDirectory::For::writing);
  league::apply_import(data.database(), list, answers, plan, [&](const std::vector<league::IssuedPassword>& added) {
    write_first_passwords(arguments, added);
  });
  print_stderr(fmt::format("Added {} and changed {} of the {} on the list.\n",
                           plan.count(league::PlannedRow::Outcome::added),
                           plan.count(league::PlannedRow::Outcome::changed), plan.rows.size()));
  return ExitStatus::done;
}

ExitStatus make_slips(const Arguments& arguments) {
  DataDirectory data = open_data(arguments, DataDirectory::For::updating);
  const std::string chosen = arguments.text("--class").value_or("");
  const std::vector<std::string> classes = league::class_names(data.database());
  if (!chosen.empty() && std::ranges::count(classes, league::class_key(chosen), league::class_key) == 0)
    throw UsageError(no_such("class", chosen, classes));
  std::int64_t count = 0;
  league::renew_first_passwords(data.database(), chosen, [&](const std::vector<league::IssuedPassword>& renewed) {
    write_first_passwords(arguments, renewed);
    count = std::ssize(renewed);
  });
  print_stderr(
      fmt::format("Made {}. Pupils who have chosen their own password keep it.\n", counted(count, "new password")));
  return ExitStatus::done;
}

ExitStatus export_class(const Arguments& arguments) {
  LeagueContext context(arguments, DataDirectory::For::reading);
  const std::string chosen = arguments.text("--class").value_or("");
  const std::vector<std::string> classes = league::class_names(context.database());
  if (!chosen.empty() && std::ranges::count(classes, league::class_key(chosen), league::class_key) == 0)
    print_stderr("liga: " + no_such("class", chosen, classes).text() + '\n');
  print_raw(with_chosen_separator(arguments, league::csv_of_class(context.database(), context.league.id, chosen)));
  return ExitStatus::done;
}

}  // namespace

void add_class_commands(CommandList& commands) {
  constexpr Parameter kClass{"--class TEXT", "Include only this class"};
  constexpr Parameter kOutputOption{"--output FILE", "A new file for the passwords (default: standard output)"};
  const CommandDefiner define{commands, {kOutputOption, kSemicolonsOption, kDataOption, kJsonOption}};
  define("account import", import_class_list,
         "Add and update accounts from a class list, and write the first passwords",
         "3b.csv --dry-run\n3b.csv --output passwords.csv")
      .takes("FILE", "The class list, saved from a spreadsheet as CSV")
      .takes("--dry-run", "Print the plan, and change nothing")
      .takes("--encoding NAME", "The list's encoding, such as windows-1250 (default: UTF-8)")
      .takes("--class TEXT", "The class of pupils for whom the list gives none")
      .takes("--answer KEY=CHOICE", "Answer one of the plan's questions; the key 'all' answers all the others")
      .takes("--column COLUMN=USE",
             "Read a column, by heading or number, as name, first-name, surname, class, id, nickname or unread")
      .takes("--header-row N", "The row of the headings, or 0 if there is none (default: found automatically)")
      .takes("--skip-rows ROWS", "Leave out rows, such as 5,9-12")
      .takes("--take-rows ROWS", "Read these rows as pupils, although they look like remarks");
  define("account slips", make_slips, "Make new first passwords for pupils who have not chosen their own",
         "--class 3b --output passwords.csv")
      .takes({kClass});
  const CommandDefiner define_without_json{commands, {kDataOption, kLeagueOption}};
  define_without_json("account export", export_class, "Print a class's results for marking, as CSV",
                      "--class 3b > marks.csv")
      .takes({kClass, kSemicolonsOption});
}

}  // namespace liga::cli
