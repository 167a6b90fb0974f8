#pragma once

#include "liga/games/restarts.hpp"
#include "protocols/botzone_text.hpp"

namespace liga::games::protocols {

// Describes how Botzone runs a bot and speaks to it.
Restarts botzone_restarts(const SimpleText& simple);

}  // namespace liga::games::protocols
