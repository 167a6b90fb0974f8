#include "liga/games/log_format.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace liga::games {

Perspective Perspective::of(const MatchResult& result, std::size_t entrant) {
  const BotResult& own = result.bots[entrant];
  if (own.fault) return {entrant, own.fault->deal};
  return {entrant, own.placing.survived > 0 ? own.placing.survived : DealRange().last};
}

std::optional<UnfinishedDeal> UnfinishedDeal::of(const Match& match) {
  const MatchResult& result = match.result;
  const auto cut_short = [&](const BotResult& bot) { return bot.fault && bot.fault->deal > result.deals; };
  if (std::ranges::none_of(result.bots, cut_short)) return std::nullopt;
  return UnfinishedDeal{result.deals + 1, result.leg, match.key};
}

std::vector<std::string> DisplayOptions::headings(std::initializer_list<std::string_view> columns) const {
  std::vector<std::string> words;
  for (const std::string_view column : columns)
    words.push_back(Message{"log.column." + std::string(column)}.text(locale));
  return words;
}

void MatchReport::find_losses_in_curve(const std::string& title) {
  for (const std::vector<std::int64_t>& scores : curve) {
    Highlights& own = losses.emplace_back(Highlights{title});
    for (int deal = 1; deal < std::ssize(scores); ++deal) {
      if (const std::int64_t lost = scores[deal - 1] - scores[deal]; lost > 0) own.offer({deal, lost});
    }
  }
}

void Highlights::offer(Deal deal) {
  constexpr std::size_t kKept = 5;
  if (deals.size() == kKept && deal.amount <= deals.back().amount) return;
  const auto place = std::ranges::upper_bound(deals, deal.amount, std::greater(), &Deal::amount);
  deals.insert(place, std::move(deal));
  if (deals.size() > kKept) deals.pop_back();
}

void LogFormat::for_each_line(const std::vector<std::string>& lines, const std::function<void(const Json&)>& read) {
  for (int number = 1; number <= std::ssize(lines); ++number) {
    try {
      read(parse_json(lines[number - 1]));
    } catch (const Json::exception& error) {
      throw BadDeal(number, Message{"log_file.field", {{"cause", std::string(json_error_text(error))}}});
    } catch (const Error& error) {
      throw BadDeal(number, error.message());
    }
  }
}

}  // namespace liga::games
