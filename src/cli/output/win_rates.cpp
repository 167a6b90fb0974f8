#include "output/win_rates.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>

#include "output/terminal.hpp"

namespace liga::cli {
namespace {

constexpr double kHandsInUnit = 100;
constexpr double kMostHandsForetold = 1e9;

std::optional<std::int64_t> more_hands_for(const rating::RunningRatio& rate) {
  const std::optional<double> units = rate.units_until_clear();
  if (!units || *units * kHandsInUnit > kMostHandsForetold) return std::nullopt;
  return std::llround(std::ceil(*units * kHandsInUnit));
}

std::string rate_in_words(const rating::RunningRatio& rate) {
  const std::optional<double> error = rate.error();
  return say_number(fmt::format("{:+.1f}", rounded(rate.value(), 1)) + (error ? fmt::format(" ± {:.1f}", *error) : ""));
}

}  // namespace

WinRates::WinRates(const std::vector<std::string>& names) {
  for (const std::string& name : names) bots_.push_back({name});
}

// The legs of a fixture pass the same cards round the table, so one deal of all its legs is one observation.
void WinRates::add(const games::Game& game, const FixtureRecord& record) {
  if (game.judged) return;
  struct Sum {
    games::Winnings won;
    double units = 0;
  };
  std::map<std::pair<std::size_t, std::size_t>, Sum> sums;  // by bot and deal
  const std::unique_ptr<games::LogFormat> format = game.log_format(record.front().rules);
  for (const Match& match : record) {
    const auto deals = format->winnings(match.deals);
    for (std::size_t deal = 0; deal < deals.size(); ++deal) {
      for (std::size_t place = 0; place < deals[deal].size(); ++place) {
        const std::optional<games::Winnings>& won = deals[deal][place];
        if (!won) continue;
        Sum& sum = sums[{std::ranges::find(bots_, match.result.bots[place].name, &Bot::name) - bots_.begin(), deal}];
        sum = {{sum.won.as_played + won->as_played, sum.won.by_equity + won->by_equity}, sum.units + 1 / kHandsInUnit};
      }
    }
  }
  for (const auto& [whose, sum] : sums) {
    bots_[whose.first].as_played.add(sum.won.as_played, sum.units);
    bots_[whose.first].by_equity.add(sum.won.by_equity, sum.units);
  }
}

Json WinRates::json() const {
  const auto error_of = [](const rating::RunningRatio& rate) {
    const std::optional<double> error = rate.error();
    return error ? Json(rounded(*error, 2)) : Json();
  };
  Json all = Json::array();
  for (const Bot& bot : bots_) {
    const std::optional<std::int64_t> more = more_hands_for(bot.by_equity);
    all.push_back({{"bot", bot.name},
                   {"hands", std::llround(bot.as_played.units() * kHandsInUnit)},
                   {"bb_per_100", rounded(bot.as_played.value(), 2)},
                   {"bb_per_100_error", error_of(bot.as_played)},
                   {"by_equity", rounded(bot.by_equity.value(), 2)},
                   {"by_equity_error", error_of(bot.by_equity)},
                   {"more_hands", more ? Json(*more) : Json()}});
  }
  return all;
}

void WinRates::print() const {
  TextTable table(headings({"bot", "hands", "bb_per_100", "by_equity", "more_hands"}));
  for (const Bot& bot : bots_) {
    const std::optional<std::int64_t> more = more_hands_for(bot.by_equity);
    table.add({bot.name, std::to_string(std::llround(bot.as_played.units() * kHandsInUnit)),
               rate_in_words(bot.as_played), rate_in_words(bot.by_equity), more ? std::to_string(*more) : "?"});
  }
  cli::print("\n");
  table.print();
  cli::print('\n' + say_line("cli.match.win_rates"));
}

}  // namespace liga::cli
