#pragma once

#include <string>

#include "requests/call.hpp"

// Says whose a person's game against the bots is. It belongs to an account, or else to a visitor's browser.
namespace liga::web {

std::string game_owner(const Call& call);
// Gives the visitor's game to the account that the browser is signing in to. The game then stays with the account, so
// whoever uses the browser after a sign-out does not get it.
void keep_game_for(const Call& call, const Account& account);

}  // namespace liga::web
