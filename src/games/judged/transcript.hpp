#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judged/protocol.hpp"

// The stored form of a judged match, which is every line that passed between Liga and the judge after the opening one.
namespace liga::games::judged {

// One line of the judge, and Liga's answer to it. The views point into the stored form.
struct StoredTurn {
  // The judge's seat 0 is played by the entrant with this index, and its other seats by the entrants that follow.
  std::size_t first_entrant = 0;
  std::string_view ruling;
  std::string_view answers;  // This is empty if the line ended a run of the judge, so that nobody answered.
};

// A turn is stored in two steps, because a match may end between them.
void put_ruling(std::string& stored, std::size_t first_entrant, std::string_view line);
void put_answers(std::string& stored, std::string_view line);
// Throws DamagedData unless the functions above wrote `stored`.
std::vector<StoredTurn> stored_turns(std::string_view stored);

// Returns the `luck` of a transcript's first line, or null if it has none. Throws DamagedData.
Json luck_in(const Terms& terms, std::string_view stored);

// Says which entrant plays each of the judge's seats.
struct Rotation {
  std::size_t first_entrant = 0;
  std::size_t entrants = 0;
  std::size_t seats = 0;

  [[nodiscard]] std::size_t entrant_at(std::size_t seat) const { return (first_entrant + seat) % entrants; }
  // Returns nothing for an entrant of a solo game while another entrant plays.
  [[nodiscard]] std::optional<std::size_t> seat_of(std::size_t entrant) const {
    const std::size_t seat = (entrant + entrants - first_entrant) % entrants;
    return seat < seats ? std::optional(seat) : std::nullopt;
  }
};

// A stored turn with its lines read.
struct Turn {
  // Throws DamagedData if the lines are not those of a match under `terms`.
  Turn(const Terms& terms, const StoredTurn& stored);

  Rotation rotation;
  Ruling ruling;
  Answers answers;  // This has an item for each seat, even if nobody answered.
};

}  // namespace liga::games::judged
