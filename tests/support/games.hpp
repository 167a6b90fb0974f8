#pragma once

#include "liga/games/built_in/built_in_games.hpp"
#include "liga/games/catalogue.hpp"

namespace liga::test {

inline const games::Catalogue& catalogue() {
  static const games::Catalogue built_in(games::built_in_games());
  return built_in;
}

}  // namespace liga::test
