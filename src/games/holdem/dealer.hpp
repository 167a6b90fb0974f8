#pragma once

#include <optional>

#include "holdem/deal.hpp"
#include "liga/core/shuffler.hpp"
#include "turns/dealer.hpp"

namespace liga::games::holdem {

// The seat that starts at the button's left in the match's first hand, then five cards for the board and two for each
// seat.
Dealt deal_cards(const Shuffler& shuffler, std::size_t seats, int number, int leg);

// What a log has in place of a reply that was no move.
constexpr std::string_view kNoMove = "?";

// A match: registration, re-buys, strikes, who is out, and the ranking. Its first turn is everyone's registration.
class HoldemDealer final : public Dealer {
 public:
  explicit HoldemDealer(const Terms& terms);

  [[nodiscard]] bool over() const override { return over_; }
  [[nodiscard]] bool wants_cards() const override { return !is_dealt_; }
  void begin(const Dealt& dealt) override;
  [[nodiscard]] Seats due() const override { return due_; }
  void ask(Seat seat, std::chrono::milliseconds time_left, std::string& out) const override;
  std::optional<RuleViolation> answer(Seat seat, std::string& line) override;
  bool excuse(Seat seat) override;
  void forfeit(Seat seat) override;
  void advance() override;
  [[nodiscard]] MatchOutcome outcome() const override;
  [[nodiscard]] Json view(Seat seat, const std::vector<std::string>& names, Locale locale) const override;
  [[nodiscard]] bool is_proper(std::string_view line) const override;

  // The hand in play, or the last. Nothing before the first.
  [[nodiscard]] const std::optional<Deal>& deal() const { return deal_; }
  // All that a seat has, as of the last hand's end.
  [[nodiscard]] Chips wealth(std::size_t seat) const { return accounts_[seat].jetton + accounts_[seat].money; }
  // The hand in play or the last, for the template holdem/deal. With a `viewer` it has only the cards that this seat
  // may see. A hand must have been dealt.
  [[nodiscard]] Json scene(const std::vector<std::string>& names, Locale locale,
                           std::optional<std::size_t> viewer) const;
  // A sentence for each player who brought more chips to the table for that hand. The first hand has none.
  [[nodiscard]] std::vector<std::string> buy_ins(const std::vector<std::string>& names, Locale locale) const;

 private:
  struct Account {
    Chips jetton = 0;
    Chips money = 0;
    Chips bought = 0;  // from its money, for the last hand that it was dealt into
    bool is_online = false;
    bool wants_notifies = false;
    int hands = 0;
    int strikes = 0;
  };

  [[nodiscard]] Json chips_of(std::size_t seat, const Player* player) const;
  void start_deal();
  void follow(Deal& deal);
  void settle(const Deal& deal);
  void end();
  void hear(const Deal& deal, Deal::Event event, std::size_t place);
  void send(std::size_t seat, std::string_view block);

  Terms terms_;
  std::vector<Account> accounts_;
  std::vector<std::size_t> order_;  // the seats still in, from the button's left
  std::vector<Card> cards_;
  std::optional<Deal> deal_;
  Wish wish_;
  Seats due_;
  int deals_ = 0;
  bool is_dealt_ = false;
  bool over_ = false;
};

}  // namespace liga::games::holdem
