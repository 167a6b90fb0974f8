#include "holdem/deal.hpp"

#include <algorithm>
#include <set>

namespace liga::games::holdem {

std::string_view name_of(Action action) {
  constexpr std::array<std::string_view, 7> kNames = {"", "blind", "check", "call", "raise", "all_in", "fold"};
  return kNames[static_cast<std::size_t>(action)];
}

Chips Deal::pot() const {
  Chips sum = 0;
  for (const Player& player : players_) sum += player.bet;
  return sum;
}

// Quirk: the contest's dealer does not take a raise or a blind of the whole stack as all in.
void Deal::pay(std::size_t place, Chips amount, Action action) {
  Player& player = players_[place];
  const bool is_all = amount > player.stack ||
                      (amount == player.stack && (variant_ == Variant::standard ? amount > 0 : action == Action::call));
  amount = std::min(amount, player.stack);
  player.stack -= amount;
  player.bet += amount;
  player.action = is_all ? Action::all_in : action;
  moves_.push_back({street_, place, action == Action::blind ? action : player.action, amount});
}

void Deal::post(std::size_t place, Chips blind) {
  pay(place, blind, Action::blind);
  top_bet_ = blind;
}

void Deal::start(const Listener& listener) {
  listener(Event::seated, 0);
  const bool is_heads_up = players_.size() == 2;
  // Quirk: with two players the contest's dealer has no big blind, and the button posts nothing.
  post(is_heads_up && variant_ == Variant::standard ? 1 : 0, small_blind_);
  if (!is_heads_up || variant_ == Variant::standard) post(is_heads_up ? 0 : 1, big_blind_);
  listener(Event::blinds, 0);
  if (!open_round(is_heads_up ? 1 : 2, listener)) play_on(listener);
}

// In ordinary poker, an all-in of less than a raise does not let those who have acted raise again.
bool Deal::may_raise() const {
  if (variant_ == Variant::contest) return true;
  return able_to_act() > 1 && top_bet_ - acted_at_[turn_].value_or(-least_raise_) >= least_raise_;
}

void Deal::raise(Decision decision) {
  const Player& player = players_[turn_];
  const Chips wanted =
      decision.action == Action::all_in ? player.stack + 1 : owed() + std::max(decision.amount, least_raise_);
  pay(turn_, wanted, Action::raise);
  least_raise_ = std::max(least_raise_, player.bet - top_bet_);
  top_bet_ = std::max(top_bet_, player.bet);
}

void Deal::act(Decision decision, const Listener& listener) {
  if (decision.action == Action::fold) {
    pay(turn_, 0, Action::fold);
    moves_.back().forced_fold = decision.forced_fold;
  } else if ((decision.action == Action::raise || decision.action == Action::all_in) && may_raise()) {
    raise(decision);
  } else {
    pay(turn_, owed(), owed() == 0 ? Action::check : Action::call);
  }
  acted_at_[turn_] = top_bet_;
  if (!is_round_over()) return move_on_from(turn_ + 1, listener);
  close_round(listener);
  play_on(listener);
}

// Quirk: the contest's dealer still asks the only player who can act, if that player has not acted in this round.
bool Deal::is_round_over() const {
  const bool is_alone = variant_ == Variant::standard && able_to_act() == 1;
  Chips most = 0;
  for (const Player& player : players_) most = std::max(most, player.is_live() ? player.bet : 0);
  for (std::size_t place = 0; place < players_.size(); ++place) {
    const Player& player = players_[place];
    if (player.can_act() && (is_alone ? player.bet < most : !acted_at_[place] || player.bet != top_bet_)) return false;
  }
  return true;
}

bool Deal::open_round(std::size_t first, const Listener& listener) {
  least_raise_ = big_blind_;
  acted_at_.assign(players_.size(), std::nullopt);
  if (variant_ == Variant::contest ? able_to_act() <= 1 : is_round_over()) return false;
  move_on_from(first, listener);
  return true;
}

void Deal::move_on_from(std::size_t place, const Listener& listener) {
  for (turn_ = place % players_.size(); !players_[turn_].can_act(); turn_ = (turn_ + 1) % players_.size())
    listener(Event::passed_over, turn_);
}

void Deal::close_round(const Listener& listener) const {
  const std::size_t end = able_to_act() <= 1 ? turn_ + players_.size() : players_.size();
  for (std::size_t place = turn_ + 1; place < end; ++place) listener(Event::passed_over, place % players_.size());
}

void Deal::play_on(const Listener& listener) {
  constexpr int kRiver = 3;
  const bool is_contested = std::ranges::count_if(players_, &Player::is_live) > 1;
  while (is_contested && street_ < kRiver) {
    ++street_;
    listener(Event::board, 0);
    if (open_round(0, listener)) return;
  }
  if (is_contested) {
    rank_hands();
    listener(Event::showdown, 0);
  }
  pots_ = pay_out(variant_, players_);
  over_ = true;
  listener(Event::paid, 0);
}

void Deal::rank_hands() {
  std::set<HandValue, std::greater<>> values;
  for (const Player& player : players_) {
    if (player.is_live()) values.insert(value_for(player));
  }
  for (Player& player : players_) {
    if (!player.is_live()) continue;
    player.rank = 1 + static_cast<int>(std::distance(values.begin(), values.find(value_for(player))));
    player.category = category_of(value_for(player));
  }
}

}  // namespace liga::games::holdem
