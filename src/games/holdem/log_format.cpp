#include "holdem/log_format.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "liga/model/json.hpp"

namespace liga::games::holdem {

Json HoldemLogFormat::cards_to_json(const DealtCards& dealt) const {
  const std::vector<Card> cards = cards_numbered(std::span(dealt).subspan(1));
  Json fields = {{"rotation", dealt[0]}, {"board", text_of(std::span(cards).first(5))}};
  for (std::size_t seat = 0; seat < terms_.seats; ++seat)
    fields["hole"].push_back(text_of(std::span(cards).subspan(5 + 2 * seat, 2)));
  return fields;
}

DealtCards HoldemLogFormat::cards_from_json(const Json& line) const {
  return append_cards(append_cards({checked_integer<std::uint8_t>(line.at("rotation"))}, line.at("board")),
                      line.at("hole"));
}

Json HoldemLogFormat::ending_to_json(const Dealer& dealer) const {
  const auto& own = static_cast<const HoldemDealer&>(dealer);
  const Deal& deal = own.current_hand();
  Json fields = {{"button", deal.players().back().seat},
                 {"board_shown", deal.board().size()},
                 {"bets", Json(terms_.seats, 0)},
                 {"won", Json(terms_.seats, 0)}};
  for (const Player& player : deal.players()) {
    fields["bets"][player.seat] = player.bet;
    fields["won"][player.seat] = player.won;
  }
  for (std::size_t seat = 0; seat < terms_.seats; ++seat) fields["chips"].push_back(own.wealth(seat));
  return fields;
}

std::vector<std::int64_t> HoldemLogFormat::misreplies(std::string_view deals) const {
  std::vector<std::int64_t> counts;
  for (const std::vector<Move>& own : moves(deals)) counts.push_back(std::ranges::count(own, kNoMove, &Move::line));
  return counts;
}

}  // namespace liga::games::holdem
