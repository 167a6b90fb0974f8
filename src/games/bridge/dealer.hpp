#pragma once

#include "tricks/trick_dealer.hpp"

namespace liga::games::bridge {

using tricks::Cards;
using tricks::Words;

// Seats 0 to 3 are North, East, South and West. Seats 4 and 5 bid for the even pair and the odd one.
constexpr std::size_t kPlayers = 4;
constexpr std::size_t kHand = 13;

// The settings of a match.
struct Terms {
  std::int64_t exact = 20;  // The gain for a bid that is met. The next two are the losses for each trick.
  std::int64_t over = 10;
  std::int64_t under = 20;
  tricks::MatchTerms match;

  static std::vector<Setting> definitions();
  static Terms from(const Settings& settings);
};

struct Contract {
  int tricks = 0;
  Suit trump = Suit::clubs;

  // Returns a text such as "7h".
  [[nodiscard]] std::string text() const { return std::to_string(tricks) + letter_of(trump); }
};

// Plays a match of bridge. In each deal one bidder names a contract, and then the four players play 13 tricks.
class BridgeDealer final : public tricks::TrickDealer {
 public:
  explicit BridgeDealer(const Terms& terms);

  [[nodiscard]] TableShape table() const override;
  // Returns the pair that bids, the seat that leads, and each seat's cards. The second leg moves all three by one seat.
  [[nodiscard]] DealtCards deal_cards(const Shuffler& shuffler, int number, int leg) const override;
  void begin(const DealtCards& dealt) override;
  [[nodiscard]] Words legal_moves() const override;
  [[nodiscard]] MatchOutcome outcome() const override;
  [[nodiscard]] std::vector<std::int64_t> scores() const override { return {total_, -total_}; }
  // Returns the entrant that bids in this deal.
  [[nodiscard]] std::size_t bidders() const { return bidders_; }
  [[nodiscard]] std::string summary(const Words& names, Locale locale) const override;

  // These two return the tricks and the score of the pair that bid, in this deal.
  [[nodiscard]] int made() const { return made_; }
  [[nodiscard]] std::int64_t gain() const;

 private:
  void put_situation(std::string& out) const override;
  void make_move(const std::string& move) override;
  void add_to_view(Json& view, std::size_t seat, const Words& names, Locale locale) const override;
  [[nodiscard]] std::string_view compass() const override { return "NESW"; }

  Terms terms_;
  std::size_t bidders_ = 0;
  std::size_t leader_ = 0;
  std::optional<Contract> contract_;
  int made_ = 0;
  std::int64_t total_ = 0;  // The even pair's score in the match. The odd pair has its negative.
};

inline DealerFactory dealer_factory(const Settings& settings) {
  return [terms = Terms::from(settings)] { return std::make_unique<BridgeDealer>(terms); };
}

}  // namespace liga::games::bridge
