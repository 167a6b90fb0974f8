#include "output/game_output.hpp"

#include <algorithm>

#include "liga/core/files.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "liga/games/judged/definition.hpp"
#include "liga/league/rounds/troubles.hpp"
#include "output/terminal.hpp"

namespace liga::cli {
namespace {

constexpr std::size_t kShownInputLines = 8;
constexpr std::size_t kShownOfALine = 400;

bool is_shown_whole(const std::string& input) {
  const std::vector<std::string_view> lines = split(input, '\n');
  return lines.size() <= kShownInputLines &&
         std::ranges::all_of(lines, [](std::string_view line) { return line.size() <= kShownOfALine; });
}

// Saves an input that is too long to show in this user's cache, and says where it is.
std::string save_long_input(const JudgeFailure& failure) {
  if (is_shown_whole(failure.input)) return "";
  try {
    const fs::path saved = cache_folder() / "judge-input.txt";
    replace_file(saved, failure.input);
    return '\n' + say_line("cli.judge.saved", {{"file", saved.string()}});
  } catch (const HostError& error) {
    warn(error.message());
    return "";
  }
}

}  // namespace

std::string failure_in_words(const JudgeFailure& failure) {
  std::string text = say(failure.cause) + "\n\n";
  const std::string_view errors = trim(failure.standard_error);
  text += errors.empty() ? say_line("cli.judge.silent") : say_line("cli.judge.errors") + std::string(errors) + '\n';
  text += '\n' + say_line(is_shown_whole(failure.input) ? "cli.judge.input" : "cli.judge.end_of_input");
  const std::vector<std::string_view> lines = split(failure.input, '\n');
  for (std::size_t i = lines.size() - std::min(lines.size(), kShownInputLines); i < lines.size(); ++i)
    text += excerpt(lines[i], kShownOfALine) + '\n';
  return text;
}

void report_judge_failure(const JudgeFailure& failure) {
  print_stderr("liga: " + failure_in_words(failure) + save_long_input(failure));
}

void report_judge_failure(league::Database& database, LeagueId league) {
  if (const auto kept = league::last_judge_failure(database, league)) report_judge_failure(kept->second);
}

std::string finding_in_words(const admission::GameFinding& finding) {
  constexpr std::size_t kIndent = 9;
  std::string text = say_all(finding.words);
  if (const auto& failure = finding.failure) text += '\n' + failure_in_words(*failure) + save_long_input(*failure);
  std::string label = say_word("finding", name_of(finding.status));
  label.append(kIndent - display_width(label), ' ');
  return label + replace_all(trim(text), "\n", '\n' + std::string(kIndent, ' ')) + '\n';
}

void expect_export(const games::Game& game) {
  if (!game.judged || game.judged->manifest.export_extension.empty())
    throw UsageError(Message{"cli.game.no_export", {{"game", game.name}}});
}

std::string moves_in_words(const league::AddedGame& added) {
  std::string text;
  for (const league::MovedLeague& moved : added.leagues) {
    text += say_line("cli.game.moved", {{"league", moved.name}});
    if (!moved.changed_settings.empty())
      text += say_line("cli.game.new_settings", {{"settings", join(moved.changed_settings, " ")}});
    for (const std::int64_t round : moved.open_rounds) text += say_line("cli.game.open_round", {{"round", round}});
  }
  return text;
}

}  // namespace liga::cli
