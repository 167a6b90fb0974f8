#pragma once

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

// Plays a match of Septica. A trick lasts for one or more laps of the table, and goes to the last seat that cut it.
class SepticaDealer final : public tricks::TrickDealer {
 public:
  explicit SepticaDealer(const Terms& terms);

  [[nodiscard]] TableShape table() const override;
  // Returns the seat that leads first, then four cards for each seat starting with that one, then the stock. Each deal
  // and each leg moves the lead to the next seat.
  [[nodiscard]] DealtCards deal_cards(const Shuffler& shuffler, int number, int leg) const override;
  void begin(const DealtCards& dealt) override;
  [[nodiscard]] Words legal_moves() const override;
  [[nodiscard]] MatchOutcome outcome() const override;
  [[nodiscard]] std::vector<std::int64_t> scores() const override { return deals_won_; }
  [[nodiscard]] std::string summary(const Words& names, Locale locale) const override;

  // Returns each entrant's card points in this deal.
  [[nodiscard]] const std::vector<std::int64_t>& points() const { return points_; }

 private:
  void put_situation(std::string& out) const override;
  void make_move(const std::string& move) override;
  [[nodiscard]] bool continues_after_fault() const override { return terms_.mode == Terms::Mode::solo; }
  void add_to_view(Json& view, std::size_t seat, const Words& names, Locale locale) const override;
  [[nodiscard]] std::string_view compass() const override { return hands_.size() == 2 ? "SN" : "SENW"; }

  [[nodiscard]] bool cuts(Card card) const;
  [[nodiscard]] bool is_between_laps() const;
  void take_trick();
  void draw_from(std::size_t seat);

  Terms terms_;
  Cards stock_;  // Cards are drawn from the back.
  std::vector<std::int64_t> points_;
  std::vector<std::int64_t> deals_won_;
  std::vector<std::int64_t> all_points_;
};

// Counts the card points: one for each ten and each ace.
int points_in(const Cards& cards);

inline DealerFactory dealer_factory(const Settings& settings) {
  return [terms = Terms::from(settings)] { return std::make_unique<SepticaDealer>(terms); };
}

}  // namespace liga::games::septica
