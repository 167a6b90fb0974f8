#include "output/match_output.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "liga/core/message.hpp"
#include "liga/core/text.hpp"
#include "liga/games/match_log.hpp"
#include "output/match_report.hpp"
#include "output/terminal.hpp"

namespace liga::cli {
namespace {

constexpr std::size_t kListedMatches = 20;
constexpr std::size_t kListedFaults = 6;

}  // namespace

LogFile::LogFile(const fs::path& path) : path_(path), file_(open_file(path, O_WRONLY | O_CREAT | O_TRUNC)) {}

void LogFile::add(const games::Game& game, const FixtureRecord& record) {
  const std::int64_t whole = size_;
  try {
    for (const Match& match : record) {
      games::write_log(game, match, [&](std::string_view lines) {
        write_all(file_.get(), lines, path_.native());
        size_ += std::ssize(lines);
      });
    }
  } catch (const HostError&) {
    [[maybe_unused]] const int cut = ::ftruncate(file_.get(), whole);
    throw;
  }
}

void save_standard_error(const fs::path& folder, const Match& match) {
  const MatchResult& result = match.result;
  const std::string leg = fmt::format("fixture{}.leg{}", result.fixture, result.leg);
  for (std::size_t i = 0; i < result.bots.size(); ++i) {
    if (!match.standard_error[i].empty())
      write_file(folder / (result.bots[i].name + '.' + leg + ".txt"), match.standard_error[i]);
  }
  if (!match.judge_errors.empty()) write_file(folder / (leg + ".judge.txt"), match.judge_errors);
}

MatchSummary::MatchSummary(const std::vector<std::string>& names) {
  for (const std::string& name : names) bots_.push_back({{.name = name}});
}

void MatchSummary::add(const games::Game& game, const Match& match) {
  const MatchResult& result = match.result;
  ++matches_;
  if (first_results_.size() < kListedMatches) first_results_.push_back(result);
  const std::vector<std::int64_t> forgiven = game.log_format(match.rules)->misreplies(match.deals);

  for (std::size_t i = 0; i < result.bots.size(); ++i) {
    const BotResult& bot = result.bots[i];
    auto& [row, resource_use, strikes, misreplies] =
        *std::ranges::find(bots_, bot.name, [](const Bot& each) { return each.standing.name; });
    ++row.matches;
    strikes += bot.placing.strikes;
    misreplies += forgiven.empty() ? 0 : forgiven[i];
    row.wins += bot.placing.finish == Finish::win ? 1 : 0;
    row.draws += bot.placing.finish == Finish::draw ? 1 : 0;
    row.losses += bot.placing.finish == Finish::loss ? 1 : 0;
    row.points += bot.placing.points;
    row.difference += result.difference(i);
    for (const auto time : {&ResourceUse::charged, &ResourceUse::processor, &ResourceUse::idle})
      resource_use.*time += bot.resource_use.*time;
    resource_use.slowest = std::max(resource_use.slowest, bot.resource_use.slowest);
    if (!bot.fault) continue;
    ++row.faults;
    if (faults_.size() == kListedFaults) continue;
    faults_.push_back(say("cli.match.fault", {{"fixture", result.fixture},
                                              {"leg", result.leg},
                                              {"summary", fault_summary(game, bot, *bot.fault)},
                                              {"fault", bot.fault->message}}));
  }
}

Json MatchSummary::points() const {
  Json points = Json::array();
  for (const Bot& bot : bots_) points.push_back(json_of_points(bot.standing.points));
  return points;
}

void MatchSummary::print(const games::Game& game) const {
  if (matches_ == std::ssize(first_results_) && bots_.size() == first_results_.front().bots.size()) {
    std::vector<std::string> columns = headings({"fixture", "leg", game.judged ? "turns" : "deals"});
    columns.push_back(bots_.size() == 2 ? join(names_in(first_results_.front()), ":") : say("cli.match.scores"));
    TextTable list(std::move(columns));
    for (const MatchResult& result : first_results_) {
      list.add(
          {std::to_string(result.fixture), std::to_string(result.leg), std::to_string(result.deals), score_of(result)});
    }
    list.print();
    cli::print("\n");
  }
  TextTable table(headings(
      {"bot", "points", "wins", "draws", "losses", "difference", "faults", "time_ms", "processor", "idle", "slowest"}));
  for (const auto& [row, resource_use, strikes, misreplies] : bots_) {
    table.add({row.name, say_number(fmt::to_string(row.points)), std::to_string(row.wins), std::to_string(row.draws),
               std::to_string(row.losses), say_signed(row.difference), std::to_string(row.faults),
               say_number(in_ms(resource_use.charged / row.matches)),
               say_number(in_ms(resource_use.processor / row.matches)),
               say_number(in_ms(resource_use.idle / row.matches)), say_number(in_ms(resource_use.slowest))});
  }
  table.print();
  cli::print(say_line("cli.match.legend", {{"matches", matches_}}));
  for (const Bot& bot : bots_) cli::print(mistakes_in_words(bot.standing.name, bot.strikes, bot.misreplies));
  if (!first_results_.front().sandboxed()) cli::print(say_line("cli.match.unsandboxed"));
  if (!faults_.empty()) cli::print("\n" + join(faults_, "\n") + '\n');
}

}  // namespace liga::cli
