#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <ranges>

#include "arguments/options.hpp"
#include "commands/commands.hpp"
#include "liga/core/signals.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "liga/league/course/copied_work.hpp"
#include "output/terminal.hpp"
#include "output/words.hpp"

namespace liga::cli {
namespace {

constexpr std::int64_t kPairsInTable = 20;
constexpr std::size_t kSideWidth = 70;

league::CopiedWork chosen_work(const Arguments& arguments) {
  admission::CodeReader reader(chosen_protection(arguments));
  std::vector<admission::CodeFiles> starters;
  for (const std::string& path : arguments.texts("--starter")) {
    if (starters.emplace_back(reader.code_in(admission::Upload::from_disk(path))).empty())
      throw UsageError(Message{"similar.no_code", {{"names", path}}});
  }
  if (!arguments.has("DIR")) {
    LeagueContext context(arguments, DataDirectory::For::reading);
    return league::copied_work(context.database(), context.league, terminal_account(), std::move(starters), reader);
  }
  std::vector<std::pair<std::string, admission::CodeFiles>> entries;
  for (const fs::path& child : children_of(arguments.required("DIR"))) {
    throw_if_interrupted();
    admission::CodeFiles& code = entries.emplace_back(child.filename(), admission::CodeFiles()).second;
    try {
      code = reader.code_in(admission::Upload::from_disk(child));
    } catch (const UsageError& error) {
      warn(error.message());
    }
  }
  return league::copied_work(entries, std::move(starters), known_games());
}

std::string entry_label(const league::CopiedWork& work, std::size_t entry) {
  const league::CopiedWork::Entry& named = work.entries[entry];
  return league::label_of(named) + (named.league == work.entries.front().league ? "" : " (" + named.league + ")");
}

// Returns the lines of one side, with "#" before each that the other side has too.
std::vector<std::string> side_of(const league::CopiedWork& work, std::size_t entry, std::size_t other) {
  std::vector<std::string> lines = {entry_label(work, entry)};
  for (const similarity::MarkedFile& file : work.collection.marked(entry, other)) {
    lines.insert(lines.end(), {"", "--- " + printable(file.path)});
    for (int number = 0; const auto& [text, match] : file.lines)
      lines.push_back(fmt::format("{:>4} {} {}", ++number, match ? '#' : ' ',
                                  excerpt(replace_all(text, "\t", "  "), kSideWidth - 10)));
  }
  return lines;
}

std::string side_by_side(const league::CopiedWork& work, const similarity::SimilarPair& pair) {
  std::vector<std::string> left = side_of(work, pair.first, pair.second);
  std::vector<std::string> right = side_of(work, pair.second, pair.first);
  left.resize(std::max(left.size(), right.size()));
  right.resize(left.size());
  std::string text;
  for (std::size_t i = 0; i < left.size(); ++i)
    text +=
        left[i] + std::string(kSideWidth - std::min(display_width(left[i]), kSideWidth), ' ') + " | " + right[i] + '\n';
  return text + '\n' + say_line("cli.similar.legend");
}

ExitStatus show_similar(const Arguments& arguments) {
  const std::optional<std::int64_t> top = arguments.number("--top", 1);
  const league::CopiedWork work = chosen_work(arguments);
  for (const Message& note : league::notes_on(work.unchecked)) warn(note);
  if (work.pairs.empty())
    return print_result(arguments, league::json_of(work, 0),
                        say_line("cli.similar.none", {{"count", std::ssize(work.entries)}}));
  if (const auto shown = arguments.number("--show", 1, std::ssize(work.pairs))) {
    const similarity::SimilarPair& pair = work.pairs[*shown - 1];
    return print_result(arguments, league::json_with_sources(work, pair), side_by_side(work, pair));
  }
  if (arguments.has("--json"))
    return print_result(arguments, league::json_of(work, top.value_or(std::ssize(work.pairs))), "");
  TextTable table(headings({"pair", "in_common", "one", "other"}));
  for (std::int64_t number = 0;
       const similarity::SimilarPair& pair : work.pairs | std::views::take(top.value_or(kPairsInTable)))
    table.add({std::to_string(++number), fmt::format("{:.0f}%", 100 * pair.similarity), entry_label(work, pair.first),
               entry_label(work, pair.second)});
  table.print();
  print('\n' + say_line("cli.similar.advice"));
  return ExitStatus::done;
}

}  // namespace

void add_similar_command(CommandList& commands) {
  const CommandDefiner define{commands, {kDataOption, kLeagueOption, kJsonOption, kSandboxOption}};
  define("similar", show_similar, "cli.help.similar", "--show 1\ninbox --starter template.cpp")
      .takes("[DIR]", "cli.help.similar.dir")
      .takes("--starter FILE", "cli.help.similar.starter")
      .takes("--top N", "cli.help.similar.top")
      .takes("--show N", "cli.help.similar.show");
}

}  // namespace liga::cli
