#pragma once

#include "liga/store/database.hpp"

namespace liga::league {

// Finishes the migration from schema 5, which stored no stages: it draws those of the rounds that had started, from
// their entries and the fixtures that were played, and makes the sums again. It does nothing on any other database.
void finish_upgrade(store::Database& database);

}  // namespace liga::league
