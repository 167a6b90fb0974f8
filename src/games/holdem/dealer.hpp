#pragma once

#include <optional>

#include "holdem/deal.hpp"
#include "turns/dealer.hpp"

namespace liga::games::holdem {

// A log has this text in place of a reply that was not a move.
constexpr std::string_view kNoMove = "?";

// Plays a match of Hold'em: registration, re-buys, strikes and who is out. In the first turn every seat registers.
class HoldemDealer final : public Dealer {
 public:
  explicit HoldemDealer(const Terms& terms);

  [[nodiscard]] TableShape table() const override;
  // Returns the seat at the button's left in the match's first hand, then five cards for the board and two for each
  // seat. Each leg moves the cards and the button to the next seat.
  [[nodiscard]] DealtCards deal_cards(const Shuffler& shuffler, int number, int leg) const override;
  [[nodiscard]] bool over() const override { return over_; }
  [[nodiscard]] bool wants_cards() const override { return !is_dealt_; }
  void begin(const DealtCards& dealt) override;
  [[nodiscard]] Seats due() const override { return due_; }
  void ask(Seat seat, std::chrono::milliseconds time_left, std::string& out) const override;
  std::optional<RuleViolation> answer(Seat seat, std::string& line) override;
  bool excuse(Seat seat) override;
  void forfeit(Seat seat) override;
  void advance() override;
  [[nodiscard]] MatchOutcome outcome() const override;
  [[nodiscard]] Json view(Seat seat, const std::vector<std::string>& names, Locale locale) const override;
  [[nodiscard]] bool is_proper(std::string_view line) const override;

  // Returns the current hand: the one in play, or else the last. Throws DamagedData before the first hand.
  [[nodiscard]] const Deal& current_hand() const { return deal_ ? *deal_ : throw DamagedData(); }
  // Returns all of a seat's chips, on the table and off it, at the end of the last hand.
  [[nodiscard]] Chips wealth(std::size_t seat) const { return participants_[seat].stack + participants_[seat].reserve; }
  // Returns the current hand's data for web/deal.mustache. A `viewer` gets only the cards which that seat may see.
  [[nodiscard]] Json scene(const std::vector<std::string>& names, Locale locale,
                           std::optional<std::size_t> viewer) const;
  // Returns a sentence for each player who brought more chips for the current hand, unless that hand is the first.
  [[nodiscard]] std::vector<std::string> buy_ins(const std::vector<std::string>& names, Locale locale) const;

 private:
  struct Participant {
    Chips stack = 0;
    Chips reserve = 0;
    Chips bought = 0;  // The chips moved from the reserve to the stack for this seat's last hand.
    bool is_online = false;
    bool wants_notifies = false;
    int hands = 0;
    int strikes = 0;
  };

  void start_deal();
  void ask_or_settle(const Deal& deal);
  void settle(const Deal& deal);
  void end();
  void announce(const Deal& deal, Deal::Event event, std::size_t place);
  void send(std::size_t seat, std::string_view block);

  Terms terms_;
  std::vector<Participant> participants_;
  std::vector<std::size_t> order_;  // The seats that are still in the match, from the button's left.
  std::vector<Card> cards_;
  std::optional<Deal> deal_;
  Decision decision_;
  Seats due_;
  int deals_ = 0;
  bool is_dealt_ = false;
  bool over_ = false;
};

inline DealerFactory dealer_factory(const Settings& settings) {
  return [terms = Terms::from(settings)] { return std::make_unique<HoldemDealer>(terms); };
}

}  // namespace liga::games::holdem
