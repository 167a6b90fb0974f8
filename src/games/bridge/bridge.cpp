#include "bridge/bridge.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "bridge/dealer.hpp"
#include "liga/model/json.hpp"
#include "tricks/trick_rules.hpp"

namespace liga::games::bridge {
namespace {

class BridgeRules final : public tricks::TrickRules {
 public:
  explicit BridgeRules(const Settings& settings) : terms_(Terms::from(settings)) {}

  [[nodiscard]] TableShape table() const override {
    return {.entrants = 2,
            .legs = 2,
            .entrant_at = {0, 1, 0, 1, 0, 1},
            .time_control = {TimeControl::Per::match, terms_.match.time},
            .win_points = terms_.match.win_points,
            .measure = "score",
            .shows_every_card = true};
  }

  [[nodiscard]] std::unique_ptr<Dealer> dealer() const override { return std::make_unique<BridgeDealer>(terms_); }
  [[nodiscard]] Dealt deal(const Shuffler& shuffler, int number, int leg) const override {
    return deal_cards(shuffler, number, leg);
  }

 private:
  [[nodiscard]] Json fields_of(const Dealt& dealt) const override {
    const Cards pack = cards_numbered(std::span(dealt).subspan(2));
    Json fields = {{"bidders", dealt[0]}, {"leader", dealt[1]}};
    for (std::size_t seat = 0; seat < kPlayers; ++seat)
      fields["hands"].push_back(text_of(std::span(pack).subspan(seat * kHand, kHand)));
    return fields;
  }

  [[nodiscard]] Dealt dealt_in(const Json& line) const override {
    return dealt_from(
        {checked_integer<std::uint8_t>(line.at("bidders")), checked_integer<std::uint8_t>(line.at("leader"))},
        line.at("hands"));
  }

  [[nodiscard]] Json ending_of(const Dealer& dealer) const override {
    const auto& own = static_cast<const BridgeDealer&>(dealer);
    Json fields = TrickRules::ending_of(dealer);
    fields.update({{"made", own.made()}, {"gain", own.gain()}});
    return fields;
  }

  [[nodiscard]] Words seat_names(const Words& names, Locale /*locale*/) const override {
    return {"N " + names[0], "E " + names[1], "S " + names[0], "W " + names[1], names[0], names[1]};
  }

  void highlight(const tricks::TrickDealer& dealer, int number, std::vector<Highlights>& kinds) const override {
    if (kinds.empty()) kinds = {{"bridge.highlights.misses"}};
    if (const std::int64_t gain = static_cast<const BridgeDealer&>(dealer).gain(); gain < 0)
      kinds[0].offer({number, -gain});
  }

  Terms terms_;
};

// Each bidder with each card player.
std::vector<HouseBot> house_bots() {
  std::vector<HouseBot> bots = {{"starter",
                                 "The one to copy: bids its longest suit, and plays high or low by the count",
                                 "bots/bridge/starter.cpp"}};
  for (const auto& [bidder, bids] :
       {std::pair("random", "at random"), {"count", "by a point count"}, {"sim", "by simulating the play"}}) {
    for (const auto& [player, plays] :
         {std::pair("random", "at random"), {"thumb", "by rules of thumb"}, {"monte", "by Monte Carlo"}}) {
      bots.push_back({fmt::format("{}-{}", bidder, player), fmt::format("Bids {}, and plays {}", bids, plays),
                      "bots/bridge/house.cpp",
                      fmt::format("#define BIDDER {}_bid\n#define PLAYER {}_card\n", bidder, player)});
    }
  }
  return bots;
}

}  // namespace

Game game() {
  return {
      .name = "bridge",
      .settings = Terms::definitions(),
      .repeat = 1,
      .house_bots = house_bots(),
      .first_opponents = {"random-random", "count-thumb"},
      .make_rules = [](const Settings& settings) { return std::make_unique<BridgeRules>(settings); },
      .examine = [](const Settings& settings,
                    const Candidate& candidate) { return BridgeRules(settings).examine(candidate); },
      .explain = [](const Settings& settings, Locale locale) { return BridgeRules(settings).example(locale); },
      .demo_settings = {"deals=4"},
      .human_modes = {{"cards", {"deals=1"}, 0b000001, "sim-monte"}, {"both", {"deals=1"}, 0b010001, "sim-monte"}},
  };
}

}  // namespace liga::games::bridge
