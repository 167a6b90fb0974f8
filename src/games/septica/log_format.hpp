#pragma once

#include <nlohmann/json.hpp>

#include <algorithm>

#include "liga/model/json.hpp"
#include "septica/dealer.hpp"
#include "tricks/trick_log_format.hpp"

namespace liga::games::septica {

class SepticaLogFormat final : public tricks::TrickLogFormat {
 public:
  explicit SepticaLogFormat(const Settings& settings) : TrickLogFormat(dealer_factory(settings)) {}

 private:
  [[nodiscard]] Json cards_to_json(const DealtCards& dealt) const override {
    return {{"leader", dealt[0]}, {"pack", text_of(cards_numbered(std::span(dealt).subspan(1)))}};
  }

  [[nodiscard]] DealtCards cards_from_json(const Json& line) const override {
    return append_cards({checked_integer<std::uint8_t>(line.at("leader"))}, line.at("pack"));
  }

  [[nodiscard]] Json ending_to_json(const Dealer& dealer) const override {
    Json fields = TrickLogFormat::ending_to_json(dealer);
    fields["points"] = static_cast<const SepticaDealer&>(dealer).points();
    return fields;
  }

  [[nodiscard]] Words seat_names(const Words& names) const override {
    Words seats;
    const TableShape table = make_dealer_()->table();
    for (const std::size_t entrant : table.entrant_at) seats.push_back(names[entrant]);
    return seats;
  }

  void highlight(const tricks::TrickDealer& dealer, int number, MatchReport& report) const override {
    const std::vector<std::int64_t>& points = static_cast<const SepticaDealer&>(dealer).points();
    if (report.highlights.empty()) {
      report.highlights = {{"septica.highlights.tricks"}};
      report.losses.assign(points.size(), {"septica.losses"});
    }
    const tricks::Trick& richest = *std::ranges::max_element(
        dealer.tricks(), {}, [](const tricks::Trick& trick) { return points_in(trick.cards); });
    report.highlights[0].offer({number, points_in(richest.cards), {richest.holder % points.size()}});
    // Every lost deal costs the same, so the worst are those that were lost by the most card points.
    for (std::size_t entrant = 0; entrant < points.size(); ++entrant) {
      if (const std::int64_t behind = std::ranges::max(points) - points[entrant]; behind > 0)
        report.losses[entrant].offer({number, behind});
    }
  }
};

}  // namespace liga::games::septica
