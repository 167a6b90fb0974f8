#pragma once

#include <string>
#include <vector>

#include "liga/games/cards.hpp"
#include "turns/dealer.hpp"

namespace liga::games::tricks {

using Cards = std::vector<Card>;
using Words = std::vector<std::string>;

struct Trick {
  std::size_t leader = 0;
  Cards cards;             // The leader's card comes first, and the others follow in seat order.
  std::size_t holder = 0;  // The seat that is winning the trick, or has won it.
};

// The settings that all trick-taking games have.
struct MatchTerms {
  int deals = 1;
  std::chrono::milliseconds time{};
  std::int64_t win_points = 2;
  std::int64_t draw_points = 1;

  static std::vector<Setting> definitions(int deals, std::chrono::milliseconds time);
  static MatchTerms from(const Settings& settings);
};

// The base of the dealers of trick-taking games. One seat at a time is asked, in one line that ends with its legal
// moves, and answers with one of them. The first `players` seats hold cards.
class TrickDealer : public Dealer {
 public:
  [[nodiscard]] bool over() const final { return is_ended_ || finished_ == match_.deals; }
  [[nodiscard]] bool wants_cards() const final { return !is_dealt_; }
  [[nodiscard]] Seats due() const final { return is_dealt_ && !move_ ? Seats().set(turn_) : Seats(); }
  void ask(Seat seat, std::chrono::milliseconds time_left, std::string& out) const final;
  std::optional<RuleViolation> answer(Seat seat, std::string& line) final;
  void forfeit(Seat seat) final;
  void advance() final;
  [[nodiscard]] Json view(Seat seat, const Words& names, Locale locale) const final;

  [[nodiscard]] const std::vector<Cards>& hands() const { return hands_; }
  [[nodiscard]] const std::vector<Trick>& tricks() const { return tricks_; }
  // Returns the moves of the seat whose turn it is. The dealer makes the first of them for a seat that has faulted.
  [[nodiscard]] virtual Words legal_moves() const = 0;
  // Returns each entrant's score over the finished deals.
  [[nodiscard]] virtual std::vector<std::int64_t> scores() const = 0;
  // Says in a sentence or two how the deal stands or ended. `names` has a name for each seat.
  [[nodiscard]] virtual std::string summary(const Words& names, Locale locale) const = 0;

 protected:
  TrickDealer(const MatchTerms& match, std::size_t players) : match_(match), hands_(players) {}

  // Appends the part of a question that lies between the time left and the legal moves.
  virtual void put_situation(std::string& out) const = 0;
  virtual void make_move(const std::string& move) = 0;
  [[nodiscard]] virtual bool continues_after_fault() const { return false; }
  // Adds the game's own fields to the view that a person gets.
  virtual void add_to_view(Json& view, std::size_t seat, const Words& names, Locale locale) const = 0;
  // Returns the compass point of each seat that holds cards, as in "NESW".
  [[nodiscard]] virtual std::string_view compass() const = 0;

  // Returns the names of an entrant's seats that hold cards, as in "Ala + classic".
  [[nodiscard]] std::string side_name(std::size_t entrant, const Words& names) const;

  // Sets the first line of a seat's input.
  void greet(std::size_t seat, const std::string& line) { unsent[seat] = line + '\n'; }
  void start_deal(std::size_t turn);
  void finish_deal();
  // Moves the card from the current seat's hand to the last trick, and passes the turn to the next seat.
  void play(Card card);

  MatchTerms match_;
  std::vector<Cards> hands_;
  std::vector<Trick> tricks_;
  std::size_t turn_ = 0;
  int finished_ = 0;
  Seats forfeited_;

 private:
  void move_for_forfeited_seats();

  std::optional<std::string> move_;
  bool is_dealt_ = false;
  bool is_ended_ = false;
};

// Appends a count and then that many words, as in " 2 Ah 7c".
void put_list(std::string& out, const Words& words);
Words words_of(std::span<const Card> cards);
// Returns the cards of all tricks except the last `but`.
Cards cards_in(const std::vector<Trick>& tricks, std::size_t but);

}  // namespace liga::games::tricks
