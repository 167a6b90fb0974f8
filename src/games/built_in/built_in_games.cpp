#include "liga/games/built_in/built_in_games.hpp"

#include "blef/blef.hpp"
#include "bridge/bridge.hpp"
#include "holdem/holdem.hpp"
#include "septica/septica.hpp"

namespace liga::games {

std::vector<Game> built_in_games() { return {blef::game(), holdem::game(), septica::game(), bridge::game()}; }

}  // namespace liga::games
