#pragma once

#include <optional>
#include <string>

#include "liga/core/hash.hpp"

namespace liga {

// Says which rules a league, a fixture or a match is under. It is a plain value that any thread may use.
struct GameId {
  std::string name;
  // For a game with a judge, this is the digest of the game's files. A game that is compiled into Liga has none.
  std::optional<Digest> version{};

  // Gives the start of the version, which is how people are shown it, or empty text if there is no version.
  [[nodiscard]] std::string short_version() const { return version ? version->hex().substr(0, 12) : ""; }
  bool operator==(const GameId&) const = default;
};

}  // namespace liga
