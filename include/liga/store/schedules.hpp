#pragma once

#include <optional>
#include <string>
#include <vector>

#include "liga/model/ids.hpp"
#include "liga/model/schedule.hpp"
#include "liga/store/database.hpp"

namespace liga::store {

// Of every league, soonest first.
std::vector<Schedule> schedules(Database& database);
// Adds it if it has no id yet, and gives it one.
void put_schedule(Database& database, Schedule& schedule);
void delete_schedule(Database& database, ScheduleId id);

}  // namespace liga::store
