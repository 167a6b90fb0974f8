#pragma once

#include <memory>
#include <string>
#include <vector>

#include "liga/core/shuffler.hpp"
#include "liga/games/state.hpp"

namespace liga::games {

// The shape of a fixture: who sits where, for how many legs, and on what clock. It is a plain value.
struct TableShape {
  std::size_t entrants = 2;
  int legs = 2;
  // For each seat, this has its entrant's index among the fixture's bots. It is the same in every leg.
  std::vector<std::size_t> entrant_at;
  TimeControl time_control;
  std::int64_t win_points = 0;  // The points for a win. An entrant with a bye gets them for each match.
  std::string measure;          // The unit of a score, such as "chips".
  // True if every card is played face up by the end of a deal. Otherwise an entrant's own cards in one leg reveal what
  // an opponent held in another.
  bool shows_every_card = false;
  bool has_closing_scene = false;  // True if a replay has one more step after the last deal, to show how it ended.

  [[nodiscard]] std::vector<std::size_t> seats_of(std::size_t entrant) const;
};

// How a game is played with fixed settings; LogFormat says how its matches are written and shown. The caller of
// Game::rules() owns the object. It is immutable, so any thread may use it, and its functions do not fail.
class Rules {
 public:
  virtual ~Rules() = default;

  [[nodiscard]] virtual TableShape table() const = 0;
  // Starts a match. Legs count from 1. These rules and `shuffler` must outlive the state.
  [[nodiscard]] virtual std::unique_ptr<State> start(const Shuffler& shuffler, int leg) const = 0;
};

}  // namespace liga::games
