#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "liga/core/hash.hpp"
#include "liga/model/game_id.hpp"
#include "liga/model/limits.hpp"
#include "liga/model/settings.hpp"

// Bots and fixtures are plain values that any thread may use.
namespace liga {

// A program, and the name under which it plays.
struct Bot {
  std::string name;
  Digest program;
};

// One table of bots and one secret key, played once for each seating. It holds everything that a referee needs.
struct Fixture {
  std::int64_t number = 1;  // from 1, within its round or series
  GameId game;
  Settings rules;
  SecretKey key;
  std::vector<Bot> bots;
  Limits limits;
  std::int64_t ticket = 0;  // chosen by the caller that starts the fixture, to recognise it when it ends
};

}  // namespace liga
