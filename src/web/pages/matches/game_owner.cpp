#include "pages/matches/game_owner.hpp"

namespace liga::web {
namespace {

// A visitor's secret is hexadecimal, so it cannot be mistaken for this.
std::string owner_for(const Account& account) { return "account " + std::to_string(number_of(account.id)); }

}  // namespace

std::string game_owner(const Call& call) { return call.account ? owner_for(*call.account) : call.secret; }

void keep_game_for(const Call& call, const Account& account) {
  if (!call.account) call.live_games.hand_over(call.secret, owner_for(account));
}

}  // namespace liga::web
