#pragma once

#include <nlohmann/json.hpp>

#include "bridge/dealer.hpp"
#include "liga/model/json.hpp"
#include "tricks/trick_log_format.hpp"

namespace liga::games::bridge {

class BridgeLogFormat final : public tricks::TrickLogFormat {
 public:
  explicit BridgeLogFormat(const Settings& settings) : TrickLogFormat(dealer_factory(settings)) {}

 private:
  [[nodiscard]] Json cards_to_json(const DealtCards& dealt) const override {
    const Cards pack = cards_numbered(std::span(dealt).subspan(2));
    Json fields = {{"bidders", dealt[0]}, {"leader", dealt[1]}};
    for (std::size_t seat = 0; seat < kPlayers; ++seat)
      fields["hands"].push_back(text_of(std::span(pack).subspan(seat * kHand, kHand)));
    return fields;
  }

  [[nodiscard]] DealtCards cards_from_json(const Json& line) const override {
    return append_cards(
        {checked_integer<std::uint8_t>(line.at("bidders")), checked_integer<std::uint8_t>(line.at("leader"))},
        line.at("hands"));
  }

  [[nodiscard]] Json ending_to_json(const Dealer& dealer) const override {
    const auto& own = static_cast<const BridgeDealer&>(dealer);
    Json fields = TrickLogFormat::ending_to_json(dealer);
    fields.update({{"made", own.made()}, {"gain", own.gain()}});
    return fields;
  }

  [[nodiscard]] Words seat_names(const Words& names) const override {
    return {"N " + names[0], "E " + names[1], "S " + names[0], "W " + names[1], names[0], names[1]};
  }

  void highlight(const tricks::TrickDealer& dealer, int number, MatchReport& report) const override {
    if (report.highlights.empty()) {
      report.highlights = {{"bridge.highlights.misses"}};
      report.losses.assign(2, {"bridge.losses"});
    }
    const auto& own = static_cast<const BridgeDealer&>(dealer);
    const std::int64_t gain = own.gain();
    if (gain < 0) report.highlights[0].offer({number, -gain, {own.bidders()}});
    // What the bidders gain, the other pair loses.
    if (gain != 0) report.losses[gain < 0 ? own.bidders() : 1 - own.bidders()].offer({number, std::abs(gain)});
  }
};

}  // namespace liga::games::bridge
