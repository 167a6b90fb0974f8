#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "liga/core/hash.hpp"
#include "liga/model/limits.hpp"
#include "liga/model/settings.hpp"

namespace liga {

// A program under the name by which it plays.
struct Bot {
  std::string name;
  Digest program;
};

// One table of bots and one secret key, played once for each seating. It is everything that a referee needs.
struct Fixture {
  std::int64_t number = 1;  // from 1, within its round or series
  std::string game;
  Settings rules;
  Key key;
  std::vector<Bot> bots;
  Limits limits;
  std::int64_t ticket = 0;  // for whoever starts it to know it again by
};

}  // namespace liga
