#pragma once

#include <variant>

#include "liga/league/leagues/leagues.hpp"
#include "liga/model/fixture_player.hpp"
#include "liga/store/fixtures.hpp"

namespace liga::league {

// Stores a fixture's record and counts it in its table, or sets a void fixture aside with its reason. It does nothing
// if the fixture is no longer wanted, and returns whether it stored a record. Call it inside a transaction, and call
// advance_rounds() before the commit.
bool store_outcome(Database& database, const store::PendingFixture& pending,
                   const std::variant<FixtureRecord, VoidReason>& outcome);

}  // namespace liga::league
