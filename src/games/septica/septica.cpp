#include "septica/septica.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "liga/model/json.hpp"
#include "septica/dealer.hpp"
#include "tricks/trick_rules.hpp"

namespace liga::games::septica {
namespace {

class SepticaRules final : public tricks::TrickRules {
 public:
  explicit SepticaRules(const Settings& settings) : terms_(Terms::from(settings)) {}

  [[nodiscard]] TableShape table() const override {
    TableShape table{.entrants = terms_.entrants(),
                     .legs = static_cast<int>(terms_.entrants()),
                     .time_control = {TimeControl::Per::match, terms_.match.time},
                     .win_points = terms_.entrants() == 2 ? terms_.match.win_points : 6,
                     .measure = "deals",
                     .shows_every_card = true};
    for (std::size_t seat = 0; seat < terms_.seats(); ++seat) table.entrant_at.push_back(seat % table.entrants);
    return table;
  }

  [[nodiscard]] std::unique_ptr<Dealer> dealer() const override { return std::make_unique<SepticaDealer>(terms_); }
  [[nodiscard]] Dealt deal(const Shuffler& shuffler, int number, int leg) const override {
    return deal_cards(shuffler, terms_.seats(), number, leg);
  }

 private:
  [[nodiscard]] Json fields_of(const Dealt& dealt) const override {
    return {{"leader", dealt[0]}, {"pack", text_of(cards_numbered(std::span(dealt).subspan(1)))}};
  }

  [[nodiscard]] Dealt dealt_in(const Json& line) const override {
    return dealt_from({checked_integer<std::uint8_t>(line.at("leader"))}, line.at("pack"));
  }

  [[nodiscard]] Json ending_of(const Dealer& dealer) const override {
    Json fields = TrickRules::ending_of(dealer);
    fields["points"] = static_cast<const SepticaDealer&>(dealer).points();
    return fields;
  }

  [[nodiscard]] Words seat_names(const Words& names, Locale /*locale*/) const override {
    Words seats;
    for (const std::size_t entrant : table().entrant_at) seats.push_back(names[entrant]);
    return seats;
  }

  void highlight(const tricks::TrickDealer& dealer, int number, std::vector<Highlights>& kinds) const override {
    if (kinds.empty()) kinds = {{"septica.highlights.tricks"}};
    int richest = 0;
    for (const tricks::Trick& trick : dealer.tricks()) richest = std::max(richest, points_in(trick.cards));
    kinds[0].offer({number, richest});
  }

  Terms terms_;
};

Json explain(const Settings& settings, Locale locale) {
  Json page = SepticaRules(settings).example(locale);
  page.update({{"is_" + settings.word("mode"), true},
               {"always", settings.word("laps") == "always"},
               {"sevens", scene_of(cards_named("7c 7d 7h 7s"), locale)},
               {"counters", scene_of(cards_named("Th Ts Ah As"), locale)}});
  return page;
}

}  // namespace

Game game() {
  const auto style = [](const char* name, const char* words) {
    return HouseBot{name, words, "bots/septica/house.cpp", "#define STYLE " + std::string(name) + "_move\n"};
  };
  return {
      .name = "septica",
      .settings = Terms::definitions(),
      .repeat = 1,
      .house_bots = {{"starter", "The one to copy: cuts when there is a point to win", "bots/septica/starter.cpp"},
                     style("classic", "The classic computer player, alone or in a team"),
                     style("random", "Makes any legal move"),
                     style("searcher", "Deals the unseen cards at random many times, and plays each move out")},
      .first_opponents = {"random", "classic"},
      .make_rules = [](const Settings& settings) { return std::make_unique<SepticaRules>(settings); },
      .examine = [](const Settings& settings,
                    const Candidate& candidate) { return SepticaRules(settings).examine(candidate); },
      .explain = explain,
      .demo_settings = {"deals=20"},
      .human_modes = {{"solo", {"deals=1", "mode=solo"}, 0b1, "classic"},
                      {"teams", {"deals=1", "mode=teams"}, 0b1, "classic"},
                      {"duel", {"deals=1", "mode=duel"}, 0b1, "classic"}},
  };
}

}  // namespace liga::games::septica
