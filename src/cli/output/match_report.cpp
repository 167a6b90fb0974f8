#include "output/match_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "output/terminal.hpp"

namespace liga::cli {
namespace {

constexpr std::int64_t kChartWidth = 64;
constexpr std::int64_t kChartRows = 4;  // above the chart's middle line, and as many below it

void print_bots(const Result& result, const std::string& measure) {
  std::string heading = measure;
  heading[0] = static_cast<char>(std::toupper(heading[0]));
  TextTable table({"Bot", "Result", heading, "Points", "Time ms", "Processor", "Idle", "Slowest", "Memory MiB"});
  for (const auto& [name, placing, resource_use, fault] : result.bots) {
    table.add({name, std::string(name_of(placing.finish)), std::to_string(placing.score),
               fmt::to_string(placing.points), in_ms(resource_use.charged), in_ms(resource_use.processor),
               in_ms(resource_use.idle), in_ms(resource_use.slowest),
               fmt::format("{:.1f}", static_cast<double>(resource_use.memory_kib) / 1024)});
  }
  table.print();
}

std::string settings_in_words(const Settings& settings) {
  std::vector<std::string> parts;
  for (const auto& [name, value] : settings.entries()) parts.push_back(name + "=" + to_string(value));
  return join(parts, " ");
}

// Draws how a score changed during a match, above and below a line at its starting value.
std::string chart_of(const std::vector<std::int64_t>& curve) {
  const std::int64_t start = curve.front();
  const auto [lowest, highest] = std::ranges::minmax(curve);
  const std::int64_t reach = std::max({highest - start, start - lowest, std::int64_t{1}});
  const std::int64_t deals = std::ssize(curve) - 1;
  // Heights are in half rows, and are rounded away from the middle line so that any lead shows.
  std::vector<std::int64_t> heights;
  for (std::int64_t column = 1; column <= kChartWidth; ++column) {
    const std::int64_t lead = curve[(column * deals + kChartWidth - 1) / kChartWidth] - start;
    heights.push_back((lead < 0 ? -1 : 1) * ((std::abs(lead) * 2 * kChartRows + reach - 1) / reach));
  }
  std::string chart;
  for (std::int64_t row = kChartRows; row >= -kChartRows; --row) {
    const bool labelled = row % kChartRows == 0;
    std::string line =
        fmt::format("{:>7} {}", labelled ? std::to_string(start + row / kChartRows * reach) : "", labelled ? "┤" : "│");
    for (const std::int64_t height : heights) {
      const std::int64_t beyond = (row > 0 ? height : -height) - 2 * (std::abs(row) - 1);
      const char* half = row > 0 ? "▄" : "▀";
      const char* bar = beyond == 1 ? half : "█";
      line += row == 0 ? "─" : beyond > 0 ? bar : " ";
    }
    chart += line.erase(line.find_last_not_of(' ') + 1) + '\n';
  }
  return chart + fmt::format("{:>15}{:>{}}\n", "deal 1", deals, kChartWidth - 6);
}

}  // namespace

std::vector<std::string> names_in(const Result& result) {
  std::vector<std::string> names;
  for (const BotResult& bot : result.bots) names.push_back(printable(bot.name));
  return names;
}

std::string score_of(const Result& result) {
  std::vector<std::string> scores;
  for (const BotResult& bot : result.bots) scores.push_back(std::to_string(bot.placing.score));
  return join(scores, ":");
}

std::string fault_summary(const BotResult& bot, const Fault& fault) {
  return fmt::format("{}: {} in deal {}", printable(bot.name), name_of(fault.kind), fault.deal);
}

std::string mistakes_in_words(const std::string& name, std::int64_t strikes, std::int64_t misreplies) {
  std::vector<std::string> mistakes;
  if (strikes > 0) mistakes.push_back(counted(strikes, "strike") + ", for replying late or for having ended");
  if (misreplies > 0) mistakes.push_back(counted(misreplies, "reply that was", "replies that were") + " no move");
  if (mistakes.empty()) return "";
  return fmt::format("{} had {}. `liga check` looks for the cause.\n", printable(name), join(mistakes, ", and "));
}

void print_match_report(const std::string& title, const games::Game& game, const Match& match, games::DealRange range,
                        const std::vector<std::vector<Message>>& explanations) {
  const Result& result = match.result;
  const std::vector<std::string> names = names_in(result);
  const auto format = game.log_format(match.rules);
  const std::string measure = game.rules(match.rules)->table().measure;
  games::MatchReport report = format->report(match.deals, {names, range});
  print(fmt::format("{}, fixture {}, leg {}: {}\n", title, result.fixture, result.leg, join(names, " against ")));
  print(fmt::format("{} with {}\nKey {}\n", match.game, settings_in_words(match.rules), match.key.hex()));
  if (!result.worker.empty()) print("Played by the worker " + printable(result.worker) + ".\n");
  if (!result.sandboxed) print("Played with the sandbox off.\n");
  print(fmt::format("\n{} after {}\n", score_of(result), counted(result.deals, "deal")));
  print_bots(result, measure);
  std::vector<std::int64_t> misreplies = format->misreplies(match.deals);
  misreplies.resize(result.bots.size());
  for (std::size_t i = 0; i < result.bots.size(); ++i) {
    const auto& fault = result.bots[i].fault;
    const std::string mistakes = mistakes_in_words(result.bots[i].name, result.bots[i].placing.strikes, misreplies[i]);
    if (!mistakes.empty()) print('\n' + mistakes);
    if (fault) print(fmt::format("\n{}. {}\n", fault_summary(result.bots[i], *fault), fault->message.text()));
    if (i < explanations.size() && !explanations[i].empty()) print(text_of(explanations[i]) + '\n');
  }
  if (report.curve.front().size() < 2) return;

  // One chart is enough for two bots, because one's gain is the other's loss.
  for (std::size_t i = 0; i < (names.size() == 2 ? 1 : names.size()); ++i) {
    print(fmt::format("\nThe {} of {}\n{}", measure, names[i], chart_of(report.curve[i])));
  }
  if (report.rows.empty()) return;
  print("\n");
  TextTable table(report.headings);
  for (std::vector<std::string>& row : report.rows) table.add(std::move(row));
  table.print();
}

}  // namespace liga::cli
