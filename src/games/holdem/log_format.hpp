#pragma once

#include <nlohmann/json.hpp>

#include <algorithm>

#include "holdem/dealer.hpp"
#include "turns/turn_log_format.hpp"

namespace liga::games::holdem {

// The fields of a hand in the log. The report and the scenes are made in display.cpp, and the winnings in
// winnings.cpp.
class HoldemLogFormat final : public TurnLogFormat {
 public:
  explicit HoldemLogFormat(const Settings& settings)
      : TurnLogFormat(dealer_factory(settings)), terms_(Terms::from(settings)) {}

  [[nodiscard]] std::vector<std::int64_t> misreplies(std::string_view deals) const override {
    std::vector<std::int64_t> counts;
    for (const std::vector<Move>& own : moves(deals)) counts.push_back(std::ranges::count(own, kNoMove, &Move::line));
    return counts;
  }

  [[nodiscard]] std::vector<std::vector<std::optional<Winnings>>> winnings(std::string_view deals) const override;
  [[nodiscard]] MatchReport report(std::string_view deals, const DisplayOptions& options) const override;
  [[nodiscard]] Json scenes(std::string_view deals, const DisplayOptions& options) const override;

 private:
  [[nodiscard]] Json cards_to_json(const DealtCards& dealt) const override {
    const std::vector<Card> cards = cards_numbered(std::span(dealt).subspan(1));
    Json fields = {{"rotation", dealt[0]}, {"board", text_of(std::span(cards).first(kBoard))}};
    for (std::size_t seat = 0; seat < terms_.seats; ++seat)
      fields["hole"].push_back(text_of(std::span(cards).subspan(kBoard + 2 * seat, 2)));
    return fields;
  }

  [[nodiscard]] DealtCards cards_from_json(const Json& line) const override {
    return append_cards(append_cards({checked_integer<std::uint8_t>(line.at("rotation"))}, line.at("board")),
                        line.at("hole"));
  }

  [[nodiscard]] Json ending_to_json(const Dealer& dealer) const override {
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

  Terms terms_;
};

}  // namespace liga::games::holdem
