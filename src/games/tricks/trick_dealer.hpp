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
  Cards cards;  // each from the next seat
  std::size_t holder = 0;
};

// What a trick-taking match is played to.
struct MatchTerms {
  int deals = 1;
  std::chrono::milliseconds time{};
  std::int64_t win_points = 2;
  std::int64_t draw_points = 1;

  static std::vector<Setting> definitions(int deals, std::chrono::milliseconds time);
  static MatchTerms from(const Settings& settings);
};

// What the trick-taking games share. One seat at a time is asked, in one line that ends with its legal moves, and
// answers with one of them. The first `players` seats hold cards.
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
  // By entrant, over the finished deals.
  [[nodiscard]] virtual std::vector<std::int64_t> scores() const = 0;
  // How the deal stands or ended, in a sentence or two. `names` go by seat.
  [[nodiscard]] virtual std::string summary(const Words& names, Locale locale) const = 0;

 protected:
  TrickDealer(const MatchTerms& match, std::size_t players) : match_(match), hands_(players) {}

  // Of the seat whose turn it is. The first is what the referee plays for one that has faulted.
  [[nodiscard]] virtual Words legal_moves() const = 0;
  // What comes between its time and its moves.
  virtual void put_situation(std::string& out) const = 0;
  virtual void make(const std::string& move) = 0;
  // Whether the match goes on after a fault.
  [[nodiscard]] virtual bool outlasts_faults() const { return false; }
  // Adds to what every game shows a person.
  virtual void add_to_view(Json& view, std::size_t seat, const Words& names, Locale locale) const = 0;

  // The first line of each seat's input.
  void greet(std::size_t seat, const std::string& line) { news[seat] = line + '\n'; }
  void start_deal(std::size_t turn);
  void finish_deal();
  // Moves the card from the hand whose turn it is to the last trick, and passes the turn on.
  void play(Card card);
  // Between two entrants: a fault loses, and otherwise the greater merit wins.
  [[nodiscard]] MatchOutcome duel(const std::array<std::pair<std::int64_t, std::int64_t>, 2>& merits,
                                  std::array<std::int64_t, 2> scores_after_fault) const;

  MatchTerms match_;
  std::vector<Cards> hands_;
  std::vector<Trick> tricks_;
  std::size_t turn_ = 0;
  int finished_ = 0;
  Seats forfeited_;

 private:
  void play_for_the_forfeited();

  std::optional<std::string> move_;
  bool is_dealt_ = false;
  bool is_ended_ = false;
};

// " 2 Ah 7c": a count, then that many words.
void put_list(std::string& out, const Words& words);
Words words_of(std::span<const Card> cards);
// Of the tricks before the last `but`.
Cards cards_in(const std::vector<Trick>& tricks, std::size_t but);

}  // namespace liga::games::tricks
