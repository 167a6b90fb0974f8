#pragma once

#include "liga/model/totals.hpp"

namespace liga::rating {

// Whether a series is played at tables of two, or at tables that may hold more.
enum class TableSize { two, larger };

// What a fixture adds to the tables when only the seats in `counted` count. `counted` has at least two seats.
//
// In each leg, the seats that do not count are moved below all that do. The others keep their order, and take the
// points of the places that they move up to, so no result between two of them changes.
FixtureTotals totals_of(const FixtureResults& results, SeatSet counted, TableSize size);

// Adds the figures of `more` to `sum`, which keeps its entrant, name and rank.
void add(Standing& sum, const Standing& more);

}  // namespace liga::rating
