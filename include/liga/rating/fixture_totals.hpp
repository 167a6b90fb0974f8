#pragma once

#include "liga/model/totals.hpp"

// Turns a fixture's placings into the points of a table. These are pure functions that any thread may call.
namespace liga::rating {

// Says whether a series is played at tables of two, or at tables that may hold more.
enum class TableSize { two, larger };

// Gives 2 if `own` finished above `other`, 1 if they were level, and otherwise 0. These units are called halves.
std::int64_t halves_against(const Placing& own, const Placing& other);

// Gives what a fixture adds to the tables when only the seats in `counted` count. `counted` has at least two seats.
//
// In each leg, the seats that do not count are moved below all that do. The others keep their order, and take the
// points of the places that they move up to, so no result between two of them changes.
FixtureTotals totals_of(const FixtureResults& results, SeatSet counted, TableSize size);

// Adds the figures of `more` to `sum`, which keeps its entrant, name and rank.
void add(Standing& sum, const Standing& more);

}  // namespace liga::rating
