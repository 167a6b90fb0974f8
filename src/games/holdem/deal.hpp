#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <vector>

#include "holdem/hand_value.hpp"
#include "holdem/terms.hpp"

namespace liga::games::holdem {

// The number of cards on a full board.
constexpr std::size_t kBoard = 5;

// What a player last did, after the rules have corrected it.
enum class Action : std::uint8_t { none, blind, check, call, raise, all_in, fold };

std::string_view name_of(Action action);

// Why the dealer folded for a player who did not ask to fold.
enum class ForcedFold : std::uint8_t { none, no_reply, no_move };

// What a player asks to do, before the rules correct it. Checking and calling mean the same.
struct Decision {
  Action action = Action::fold;
  Chips amount = 0;  // The size of a raise, on top of the call.
  ForcedFold forced_fold = ForcedFold::none;
};

// One seat's part in one hand.
struct Player {
  std::size_t seat = 0;
  Chips stack = 0;    // The chips on the table, without the bet. The protocol calls them "jetton".
  Chips reserve = 0;  // The chips off the table. The protocol calls them "money".
  std::array<Card, 2> hole{};

  Chips bet = 0;  // All that the player has bet in this hand.
  Action action = Action::none;
  int rank = 0;  // The player's rank at a showdown, from 1, or 0 if its cards were not shown.
  Category category = Category::high_card;
  Chips won = 0;

  [[nodiscard]] bool is_live() const { return action != Action::fold; }
  [[nodiscard]] bool can_act() const { return is_live() && action != Action::all_in; }
};

struct Pot {
  Chips amount = 0;
  std::vector<std::size_t> winners;
};

// One hand, from the blinds to the payout. A player's place is its index, from the button's left round to the button.
class Deal {
 public:
  // The listener is called at each event, while the deal is still in the state that the event left.
  enum class Event { seated, blinds, board, passed_over, showdown, paid };
  using Listener = std::function<void(Event event, std::size_t place)>;

  struct Move {
    int street = 0;
    std::size_t place = 0;
    Action action = Action::none;
    Chips paid = 0;
    ForcedFold forced_fold = ForcedFold::none;
  };

  Deal(Variant variant, Chips small_blind, Chips big_blind, std::vector<Player> players, std::array<Card, kBoard> board)
      : variant_(variant),
        small_blind_(small_blind),
        big_blind_(big_blind),
        players_(std::move(players)),
        board_(board) {}

  // Each of these plays on until someone must act, or the deal is over.
  void start(const Listener& listener);
  void act(Decision decision, const Listener& listener);

  [[nodiscard]] bool over() const { return over_; }
  [[nodiscard]] std::size_t to_act() const { return turn_; }
  [[nodiscard]] Chips owed() const { return top_bet_ - players_[turn_].bet; }
  [[nodiscard]] Chips least_raise() const { return least_raise_; }
  [[nodiscard]] bool may_raise() const;

  [[nodiscard]] const std::vector<Player>& players() const { return players_; }
  // Returns the cards of the board that have been turned up so far.
  [[nodiscard]] std::span<const Card> board() const { return std::span(board_).first(street_ == 0 ? 0 : street_ + 2); }
  [[nodiscard]] HandValue value_for(const Player& player) const {
    return value_of(set_of(board()) | set_of(player.hole));
  }
  [[nodiscard]] Chips pot() const;
  // Returns the moves so far, starting with the blinds.
  [[nodiscard]] const std::vector<Move>& moves() const { return moves_; }
  [[nodiscard]] const std::vector<Pot>& pots() const { return pots_; }

 private:
  void pay(std::size_t place, Chips amount, Action action);
  void post(std::size_t place, Chips blind);
  void raise(Decision decision);
  [[nodiscard]] std::ptrdiff_t able_to_act() const { return std::ranges::count_if(players_, &Player::can_act); }
  [[nodiscard]] bool is_round_over() const;
  bool open_round(std::size_t first, const Listener& listener);
  void move_on_from(std::size_t place, const Listener& listener);
  void close_round(const Listener& listener) const;
  void play_on(const Listener& listener);
  void rank_hands();

  Variant variant_;
  Chips small_blind_;
  Chips big_blind_;
  std::vector<Player> players_;
  std::array<Card, kBoard> board_;
  int street_ = 0;
  std::size_t turn_ = 0;
  Chips top_bet_ = 0;
  Chips least_raise_ = 0;
  std::vector<std::optional<Chips>> acted_at_;  // By place, the top bet after the player's last act in this round.
  std::vector<Move> moves_;
  std::vector<Pot> pots_;
  bool over_ = false;
};

// Divides the bets into pots, and fills in what each player has won from the bets and the ranks.
std::vector<Pot> pay_out(Variant variant, std::vector<Player>& players);

}  // namespace liga::games::holdem
