#pragma once

#include <vector>

#include "liga/model/ids.hpp"
#include "liga/model/schedule.hpp"
#include "liga/store/database.hpp"

namespace liga::store {

// Returns the schedules of every league, soonest first.
std::vector<Schedule> schedules(Database& database);
// Stores a schedule, and gives it an id if it has none.
void put_schedule(Database& database, Schedule& schedule);
void delete_schedule(Database& database, ScheduleId id);

}  // namespace liga::store
