#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "options.hpp"
#include "output/account_output.hpp"
#include "output/terminal.hpp"

namespace liga::cli {
namespace {

// A heading or a class may have an equals sign in it, and so may the nickname after "=@".
std::pair<std::string, std::string> sides_of_choice(const std::string& text, const char* option, const char* example) {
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
    const auto [column, use] = sides_of_choice(text, "--column", "Email=id or 3=class");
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

Status import_class_list(const Arguments& arguments) {
  const league::ListOptions options = chosen_list_options(arguments);
  league::Answers answers;
  for (const std::string& text : arguments.texts("--answer")) {
    const auto [key, answer] = sides_of_choice(text, "--answer", "7=same");
    answers[league::class_key(key)] = answer;
  }
  const league::ListLayout layout = chosen_list(arguments, options);
  const league::ClassList list = league::read_pupils(layout, options);
  // A list that is refused, or only tried, leaves no data directory behind.
  const league::ImportPlan plan = [&] {
    league::DataDirectory stored(data_path(arguments), known_games(), league::DataDirectory::For::reading);
    return league::plan_import(stored.database(), list, answers);
  }();
  if (arguments.has("--dry-run")) {
    arguments.has("--json") ? print_json(json_of_plan(layout, list, plan)) : print(text_of_plan(layout, list, plan));
    return Status::done;
  }
  tell(text_of_plan(layout, list, plan));
  if (plan.count(league::PlannedRow::Outcome::undecided) > 0) {
    throw Refusal(
        "nothing was changed. Run the command again with an --answer to each question above. --answer all=same or "
        "--answer all=new answers the rest alike");
  }
  league::DataDirectory data(data_path_to_write(arguments), known_games(), league::DataDirectory::For::writing);
  league::apply_import(data.database(), list, answers, plan, [&](const std::vector<league::IssuedPassword>& added) {
    hand_over_passwords(arguments, added);
  });
  tell(fmt::format("Added {} and changed {} of the {} on the list.\n", plan.count(league::PlannedRow::Outcome::added),
                   plan.count(league::PlannedRow::Outcome::changed), plan.rows.size()));
  return Status::done;
}

}  // namespace

Command import_command() {
  return {"account import",
          "Add and update accounts from a class list, and write the first passwords",
          "liga account import 3b.csv --dry-run\nliga account import 3b.csv --output passwords.csv",
          {{"FILE", "", "The list, as a spreadsheet saves CSV", Parameter::Count::required},
           {"--dry-run", "", "Print the plan, and change nothing"},
           {"--encoding", "NAME", "The list's encoding, such as windows-1250 (default: UTF-8)"},
           {"--output", "FILE", "A new file for the passwords (default: standard output)"},
           {"--class", "TEXT", "The class, where the list has none"},
           {"--answer", "KEY=CHOICE", "Answer one of the plan's questions, or with the key all the rest"},
           {"--column", "COLUMN=USE",
            "Read a column, by heading or number, as name, first-name, surname, class, id, nickname or unread"},
           {"--header-row", "N", "The row of the headings, or 0 if there is none (default: the one that has them)"},
           {"--skip-rows", "ROWS", "Leave out rows, such as 5,9-12"},
           {"--take-rows", "ROWS", "Read rows as pupils that were taken for remarks"},
           semicolons_option(),
           data_option(),
           json_option()},
          import_class_list};
}

}  // namespace liga::cli
