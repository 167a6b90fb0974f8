#pragma once

#include "liga/league/leagues/leagues.hpp"

namespace liga::league {

// Finishes the migration from schema 5, which stored no stages: it draws those of the rounds that had started, from
// their entries and the fixtures that were played, and makes the sums again. It does nothing on any other database.
void finish_upgrade(Database& database);

}  // namespace liga::league
