#include <fcntl.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "arguments/options.hpp"
#include "commands/commands.hpp"
#include "liga/core/files.hpp"
#include "liga/core/spelling.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "liga/league/accounts/account_json.hpp"
#include "liga/league/accounts/class_list.hpp"
#include "liga/league/accounts/names.hpp"
#include "output/account_output.hpp"
#include "output/terminal.hpp"

namespace liga::cli {
namespace {

// Splits KEY=VALUE at "=@" or else at the last equals sign. A heading or a class in the key may contain an equals sign,
// and so may the nickname after "=@".
std::pair<std::string, std::string> split_assignment(const std::string& text, const char* option,
                                                     const Message& example) {
  const std::size_t equals = contains(text, "=@") ? text.find("=@") : text.rfind('=');
  if (equals == std::string::npos)
    throw UsageError(Message{"cli.import.form", {{"option", option}, {"example", example}, {"typed", excerpt(text)}}});
  return {text.substr(0, equals), text.substr(equals + 1)};
}

league::ListOptions chosen_list_options(const Arguments& arguments) {
  league::ListOptions options{.encoding = arguments.text("--encoding").value_or(std::string(kUtf8)),
                              .header_row = arguments.number("--header-row", 0),
                              .usual_class = arguments.text("--class").value_or(""),
                              .skipped_rows = league::row_numbers(join(arguments.texts("--skip-rows"), ",")),
                              .taken_rows = league::row_numbers(join(arguments.texts("--take-rows"), ","))};
  for (const std::string& text : arguments.texts("--column")) {
    const auto [column, use] = split_assignment(text, "--column", one_of({"Email=id", "3=class"}));
    options.columns[column] = league::column_use_named(use);
  }
  return options;
}

league::ListLayout chosen_list(const Arguments& arguments, const league::ListOptions& options) {
  const std::string& path = arguments.required("FILE");
  std::error_code error;
  const std::uint64_t size = fs::file_size(path, error);
  if (error) throw UsageError(Message{"file.unreadable", {{"file", path}, {"cause", errno_message(error.value())}}});
  if (size > league::kLargestClassList)
    throw Refusal(
        Message{"cli.import.too_large", {{"file", path}, {"most", std::int64_t{league::kLargestClassList / kMiB}}}});
  try {
    return league::lay_out_list(read_file(path), options);
  } catch (const DecodingError& failed) {
    throw Refusal(Message{"cli.import.encoding", {{"file", path}, {"cause", message_of(failed)}}});
  }
}

// Writes first passwords as CSV, to the file that --output names or else to standard output; --json prints them as
// JSON. The passwords are kept nowhere else, so this throws Refusal rather than replace a file.
void write_first_passwords(const Arguments& arguments, const std::vector<league::IssuedPassword>& enrolled) {
  const std::string csv = with_chosen_separator(arguments, league::csv_of(enrolled, terminal_locale()));
  if (const auto path = arguments.text("--output")) {
    if (std::error_code ignored; !enrolled.empty() && fs::exists(*path, ignored))
      throw Refusal(Message{"cli.import.output_exists", {{"file", *path}}});
    if (!enrolled.empty()) write_all(open_file(*path, O_WRONLY | O_CREAT | O_EXCL, 0600).get(), csv, *path);
  } else if (!arguments.has("--json")) {
    print_raw(csv);
  }
  if (arguments.has("--json")) print_json(league::json_of_passwords(enrolled));
  flush_output();
}

ExitStatus import_class_list(const Arguments& arguments) {
  const league::ListOptions options = chosen_list_options(arguments);
  league::ImportAnswers answers;
  for (const std::string& text : arguments.texts("--answer")) {
    const auto [key, answer] = split_assignment(text, "--answer", verbatim("7=same"));
    answers[league::class_key(key)] = answer;
  }
  const league::ListLayout layout = chosen_list(arguments, options);
  league::ClassList list = league::read_pupils(layout, options);
  // The plan only reads, so a refused list or a dry run does not create a data directory.
  const league::ImportPlan plan = [&] {
    DataDirectory stored = open_data(arguments, DataDirectory::For::reading);
    if (const auto name = arguments.text("--league")) list.league = league::choose_league(stored.database(), name).id;
    return league::plan_import(stored.database(), list, answers);
  }();
  if (arguments.has("--dry-run"))
    return print_result(arguments, league::json_of_plan(layout, list, plan), text_of_plan(layout, list, plan));
  print_stderr(text_of_plan(layout, list, plan));
  if (plan.count(league::PlannedRow::Outcome::undecided) > 0) {
    throw Refusal(Message{"cli.import.undecided"});
  }
  DataDirectory data = open_data(arguments, DataDirectory::For::writing);
  league::apply_import(data.database(), list, answers, plan, [&](const std::vector<league::IssuedPassword>& added) {
    write_first_passwords(arguments, added);
  });
  print_stderr(say_line("cli.import.done",
                        {{"added", static_cast<std::int64_t>(plan.count(league::PlannedRow::Outcome::added))},
                         {"changed", static_cast<std::int64_t>(plan.count(league::PlannedRow::Outcome::changed))},
                         {"rows", std::ssize(plan.rows)}}));
  return ExitStatus::done;
}

ExitStatus make_slips(const Arguments& arguments) {
  DataDirectory data = open_data(arguments, DataDirectory::For::updating);
  const std::string chosen = chosen_class(arguments, data.database());
  std::int64_t count = 0;
  league::renew_first_passwords(data.database(), chosen, [&](const std::vector<league::IssuedPassword>& renewed) {
    write_first_passwords(arguments, renewed);
    count = std::ssize(renewed);
  });
  print_stderr(say_line("cli.slips.made", {{"count", count}}));
  return ExitStatus::done;
}

ExitStatus export_class(const Arguments& arguments) {
  LeagueContext context(arguments, DataDirectory::For::reading);
  const std::string chosen = arguments.text("--class").value_or("");
  const std::vector<std::string> classes = league::class_names(context.database());
  if (!chosen.empty() && std::ranges::count(classes, league::class_key(chosen), league::class_key) == 0)
    warn(no_such("class", chosen, classes));
  print_raw(with_chosen_separator(
      arguments, league::csv_of(league::class_roll(context.database(), context.league.id, chosen), terminal_locale())));
  return ExitStatus::done;
}

}  // namespace

void add_class_commands(CommandList& commands) {
  constexpr Parameter kClass{"--class TEXT", "cli.help.class.class"};
  constexpr Parameter kOutputOption{"--output FILE", "cli.help.class.output"};
  const CommandDefiner define{commands, {kOutputOption, kSemicolonsOption, kDataOption, kJsonOption}};
  define("account import", import_class_list, "cli.help.account_import",
         "3b.csv --dry-run\n3b.csv --output passwords.csv")
      .takes("FILE", "cli.help.account_import.file")
      .takes("--dry-run", "cli.help.account_import.dry_run")
      .takes("--encoding NAME", "cli.help.account_import.encoding")
      .takes("--class TEXT", "cli.help.account_import.class")
      .takes("--league NAME", "cli.help.account_import.league")
      .takes("--answer KEY=CHOICE", "cli.help.account_import.answer")
      .takes("--column COLUMN=USE", "cli.help.account_import.column")
      .takes("--header-row N", "cli.help.account_import.header_row")
      .takes("--skip-rows ROWS", "cli.help.account_import.skip_rows")
      .takes("--take-rows ROWS", "cli.help.account_import.take_rows");
  define("account slips", make_slips, "cli.help.account_slips", "--class 3b --output passwords.csv").takes({kClass});
  const CommandDefiner define_without_json{commands, {kDataOption, kLeagueOption}};
  define_without_json("account export", export_class, "cli.help.account_export", "--class 3b > marks.csv")
      .takes({kClass, kSemicolonsOption});
}

}  // namespace liga::cli
