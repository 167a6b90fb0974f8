#include <algorithm>
#include <set>

#include "holdem/deal.hpp"

namespace liga::games::holdem {
namespace {

std::vector<std::size_t> best_hands_from(const std::vector<Player>& players, Chips level) {
  std::vector<std::size_t> best;
  for (std::size_t place = 0; place < players.size(); ++place) {
    const Player& player = players[place];
    if (!player.is_live() || player.bet < level || (!best.empty() && player.rank > players[best[0]].rank)) continue;
    if (!best.empty() && player.rank < players[best[0]].rank) best.clear();
    best.push_back(place);
  }
  return best;
}

// Quirk: the contest's dealer puts all the bets of the players who folded into the lowest pot.
Chips share_in(Variant variant, const Player& player, Chips below, Chips level, bool is_highest) {
  if (variant == Variant::contest && !player.is_live()) return below < 0 ? player.bet : 0;
  return std::max<Chips>((is_highest ? player.bet : std::min(player.bet, level)) - std::max<Chips>(below, 0), 0);
}

std::vector<Pot> pots_of(Variant variant, const std::vector<Player>& players) {
  std::set<Chips> levels;
  for (const Player& player : players) {
    if (player.is_live()) levels.insert(player.bet);
  }
  if (levels.empty()) return {};
  const auto is_short = [&](std::size_t place) {
    return players[place].bet < std::ranges::max(players, {}, &Player::bet).bet;
  };
  if (variant == Variant::contest && std::ranges::none_of(best_hands_from(players, 0), is_short))
    levels = {*levels.rbegin()};

  std::vector<Pot> pots;
  Chips below = -1;
  for (const Chips level : levels) {
    Pot pot{0, best_hands_from(players, level)};
    for (const Player& player : players)
      pot.amount += share_in(variant, player, below, level, level == *levels.rbegin());
    below = level;
    pots.push_back(std::move(pot));
  }
  return pots;
}

}  // namespace

std::vector<Pot> pay_out(Variant variant, std::vector<Player>& players) {
  std::vector<Pot> pots = pots_of(variant, players);
  for (const auto& [amount, winners] : pots) {
    for (const std::size_t place : winners) players[place].won += amount / std::ssize(winners);
    // Quirk: the contest's dealer gives the odd chips to the button, or to nobody if the button has folded.
    Player& favoured = variant == Variant::standard ? players[winners.front()] : players.back();
    if (favoured.is_live()) favoured.won += amount % std::ssize(winners);
  }
  return pots;
}

}  // namespace liga::games::holdem
