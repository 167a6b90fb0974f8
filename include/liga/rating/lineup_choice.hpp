#pragma once

#include <vector>

#include "liga/rating/strengths.hpp"

// Chooses the fixtures that would tell most about a field's order. These are pure functions, which any thread may call.
// docs/ratings.md has the method and how well it does.
namespace liga::rating {

// The players at one table, by their numbers.
using Lineup = std::vector<std::size_t>;

// What is known of a field, whose players are numbered from 0. Higher numbers in `played` are not chosen.
struct FieldState {
  std::size_t seats = 2;
  std::int64_t legs = 2;  // in one fixture
  std::vector<OutcomeGroup> played{};
  std::vector<Lineup> waiting{};
  Strengths strengths{};  // fitted to `played`, with a rating for each player of the field
};

// Says when a player needs no more fixtures. It may still be chosen as another's opponent.
struct ChoiceGoal {
  enum class Kind {
    even_play,     // everyone plays `repeat` fixtures with each of the others, and the ratings are not looked at
    clear_places,  // a player rests once its place is sure, or its rating's margin is within `margin`
    clear_winner,  // the same, but only those play on who may be first
  };

  Kind kind = Kind::clear_places;
  std::int64_t repeat = 1;  // no player is chosen for more fixtures than even play would give it
  double margin = 30;       // in Elo; those who may be first play on to half of it
};

// Returns up to `count` tables, each starting with the player that it was chosen for. Returns none once the goal is met
// or the waiting fixtures may meet it.
std::vector<Lineup> choose_lineups(const FieldState& field, const ChoiceGoal& goal, std::size_t count);

// Returns whether the player with the best rating is the strongest, with 99% confidence.
bool is_winner_clear(const Strengths& strengths);

}  // namespace liga::rating
