#pragma once

#include "liga/core/shuffler.hpp"
#include "tricks/trick_dealer.hpp"

namespace liga::games::septica {

using tricks::Cards;
using tricks::Words;

constexpr std::size_t kCards = 32;

// The settings of a match.
struct Terms {
  enum class Mode { teams, solo, duel };
  // When the leader may start another lap.
  enum class Laps { always, when_cut };

  Mode mode = Mode::teams;
  Laps laps = Laps::always;
  tricks::MatchTerms match;

  static std::vector<Setting> definitions();
  static Terms from(const Settings& settings);

  [[nodiscard]] std::size_t seats() const { return mode == Mode::duel ? 2 : 4; }
  [[nodiscard]] std::size_t entrants() const { return mode == Mode::solo ? 4 : 2; }
};

// The seat that leads first, then the pack: four cards for each seat from that one on, and the stock.
// Each deal, and each leg, moves the lead one seat on.
Dealt deal_cards(const Shuffler& shuffler, std::size_t seats, int number, int leg);

class SepticaDealer final : public tricks::TrickDealer {
 public:
  explicit SepticaDealer(const Terms& terms);

  void begin(const Dealt& dealt) override;
  [[nodiscard]] MatchOutcome outcome() const override;
  [[nodiscard]] std::vector<std::int64_t> scores() const override { return deals_won_; }
  [[nodiscard]] std::string summary(const Words& names, Locale locale) const override;

  // By entrant, in this deal.
  [[nodiscard]] const std::vector<std::int64_t>& points() const { return points_; }

 private:
  [[nodiscard]] Words legal_moves() const override;
  void put_situation(std::string& out) const override;
  void make(const std::string& move) override;
  [[nodiscard]] bool outlasts_faults() const override { return terms_.mode == Terms::Mode::solo; }
  void add_to_view(Json& view, std::size_t seat, const Words& names, Locale locale) const override;

  [[nodiscard]] bool cuts(Card card) const;
  [[nodiscard]] bool is_between_laps() const;
  void take_trick();
  void draw_from(std::size_t seat);

  Terms terms_;
  Cards stock_;  // drawn from its back
  std::vector<std::int64_t> points_;
  std::vector<std::int64_t> deals_won_;
  std::vector<std::int64_t> all_points_;
};

// Each ten and ace.
int points_in(const Cards& cards);

}  // namespace liga::games::septica
