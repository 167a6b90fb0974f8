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

void print_bots(const MatchResult& result, const std::string& measure) {
  TextTable table(
      headings({"bot", "result", measure, "points", "time_ms", "processor", "idle", "slowest", "memory_mib", "seed"}));
  for (const auto& [name, placing, resource_use, fault, seed] : result.bots) {
    table.add({name, say_word("finish", name_of(placing.finish)), placing.score.text(terminal_locale()),
               say_number(fmt::to_string(placing.points)), say_number(in_ms(resource_use.charged)),
               say_number(in_ms(resource_use.processor)), say_number(in_ms(resource_use.idle)),
               say_number(in_ms(resource_use.slowest)),
               decimal(static_cast<double>(resource_use.memory_kib) / 1024, 1, terminal_locale()),
               seed == 0 ? "" : std::to_string(seed)});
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
  return chart + fmt::format("{:>15}{:>{}}\n", say("cli.report.first_deal"), deals, kChartWidth - 6);
}

}  // namespace

std::vector<std::string> names_in(const MatchResult& result) {
  std::vector<std::string> names;
  for (const BotResult& bot : result.bots) names.push_back(printable(bot.name));
  return names;
}

std::string score_of(const MatchResult& result) {
  std::vector<std::string> scores;
  for (const BotResult& bot : result.bots) scores.push_back(bot.placing.score.text(terminal_locale()));
  return join(scores, ":");
}

std::string fault_summary(const games::Game& game, const BotResult& bot, const Fault& fault) {
  return say(game.sentence_code("cli.report.fault"),
             {{"name", printable(bot.name)}, {"kind", std::string(name_of(fault.kind))}, {"deal", fault.deal}});
}

std::string mistakes_in_words(const std::string& name, std::int64_t strikes, std::int64_t misreplies) {
  if (strikes == 0 && misreplies == 0) return "";
  const Message late{"cli.mistakes.strikes", {{"count", strikes}}};
  const Message wrong{"cli.mistakes.misreplies", {{"count", misreplies}}};
  const Message both{"cli.mistakes.both", {{"strikes", late}, {"misreplies", wrong}}};
  return say_line("cli.mistakes", {{"name", printable(name)},
                                   {"mistakes", strikes == 0      ? wrong
                                                : misreplies == 0 ? late
                                                                  : both}});
}

void print_match_report(const std::string& title, const games::Game& game, const Match& match, games::DealRange range,
                        const std::vector<std::vector<Message>>& explanations) {
  const MatchResult& result = match.result;
  const std::vector<std::string> names = names_in(result);
  const auto format = game.log_format(match.rules);
  const std::string measure = game.table(match.rules).measure;
  games::MatchReport report =
      format->report(match.deals, {.names = names, .range = range, .locale = terminal_locale()});
  print(say_line("cli.report.title", {{"title", title},
                                      {"fixture", result.fixture},
                                      {"leg", result.leg},
                                      {"names", join(names, ' ' + say("cli.report.against") + ' ')}}));
  print(say_line("cli.report.rules",
                 {{"game", match.game.name + (match.game.version ? ' ' + match.game.short_version() : "")},
                  {"settings", settings_in_words(match.rules)},
                  {"key", match.key.hex()}}));
  if (!result.worker.empty()) print(say_line("cli.report.worker", {{"worker", printable(result.worker)}}));
  if (!result.sandboxed()) print(say_line("cli.match.unsandboxed"));
  if (result.confinement == Confinement::landlock) print(say_line("cli.report.landlock"));
  print('\n' +
        say_line(game.sentence_code("cli.report.score"), {{"score", score_of(result)}, {"deals", result.deals}}));
  print_bots(result, measure);
  std::vector<std::int64_t> misreplies = format->misreplies(match.deals);
  misreplies.resize(result.bots.size());
  for (std::size_t i = 0; i < result.bots.size(); ++i) {
    const auto& fault = result.bots[i].fault;
    const std::string mistakes = mistakes_in_words(result.bots[i].name, result.bots[i].placing.strikes, misreplies[i]);
    if (!mistakes.empty()) print('\n' + mistakes);
    if (fault) print(fmt::format("\n{}. {}\n", fault_summary(game, result.bots[i], *fault), say(fault->message)));
    if (i < explanations.size() && !explanations[i].empty()) print(say_all(explanations[i]) + '\n');
  }
  const bool has_curves = !report.curve.empty() && report.curve.front().size() >= 2;

  // One chart is enough for two bots, because one's gain is the other's loss.
  for (std::size_t i = 0; has_curves && i < (names.size() == 2 ? 1 : names.size()); ++i) {
    print('\n' + say_line("cli.report.chart", {{"measure", measure}, {"name", names[i]}}) + chart_of(report.curve[i]));
  }
  if (report.rows.empty()) return;
  print("\n");
  TextTable table(report.headings);
  for (std::vector<std::string>& row : report.rows) table.add(std::move(row));
  table.print();
}

}  // namespace liga::cli
