#include "game_check/seat_advantage.hpp"

#include <algorithm>
#include <cmath>

namespace liga::admission {
namespace {

// Returns a seat's mean share of each match's points, and the 95% margin of that mean.
std::pair<double, double> share_of_seat(const std::vector<MatchResult>& results, std::size_t seat) {
  double sum = 0;
  double squares = 0;
  for (const MatchResult& result : results) {
    double all = 0;
    for (const BotResult& bot : result.bots) all += static_cast<double>(bot.placing.points);
    const double share = all > 0 ? static_cast<double>(result.bots[seat].placing.points) / all
                                 : 1 / static_cast<double>(result.bots.size());
    sum += share;
    squares += share * share;
  }
  const auto count = static_cast<double>(results.size());
  const double variance = std::max(squares - sum * sum / count, 0.0) / (count - 1);
  return {sum / count, 1.96 * std::sqrt(variance / count)};
}

}  // namespace

GameFinding seat_advantage_in(const std::vector<MatchResult>& results, const std::string& bot) {
  const std::size_t seats = results.front().bots.size();
  GameFinding finding{"seats"};
  for (std::size_t seat = 0; seat < seats; ++seat) finding.seat_shares.push_back(share_of_seat(results, seat));
  const auto best = std::ranges::max_element(finding.seat_shares);
  // The best of several seats is often a little ahead by luck, so it must lead by more than its own margin.
  const bool is_ahead = best->first - 1 / static_cast<double>(seats) > 1.3 * best->second + 1e-9;
  if (is_ahead) finding.status = GameFinding::Status::warning;
  finding.words.push_back(
      {is_ahead ? "game_check.seat_ahead" : "game_check.seats_level",
       {{"seat", best - finding.seat_shares.begin()}, {"matches", std::ssize(results)}, {"bot", bot}}});
  for (std::size_t seat = 0; seat < seats; ++seat) {
    const auto [share, margin] = finding.seat_shares[seat];
    finding.words.push_back({"game_check.share",
                             {{"seat", static_cast<std::int64_t>(seat)},
                              {"share", std::lround(100 * share)},
                              {"margin", std::lround(100 * margin)}}});
  }
  return finding;
}

}  // namespace liga::admission
