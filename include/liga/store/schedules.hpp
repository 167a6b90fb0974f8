#pragma once

#include <optional>
#include <string>
#include <vector>

#include "liga/model/ids.hpp"
#include "liga/store/database.hpp"

namespace liga::store {

// A round that is yet to start, or a run of them. Days are written 2027-01-15, and are the league's own.
struct Schedule {
  ScheduleId id{};
  LeagueId league{};
  Time first_at;
  Time next_at;
  std::optional<std::string> every;
  std::optional<std::string> until;  // the last day
  std::vector<std::string> skipped;  // each a day, or two with ".." between them
  std::optional<std::int64_t> repeat;
  bool friendly = false;
};

// Of every league, soonest first.
std::vector<Schedule> schedules(Database& database);
// Adds it if it has no id yet, and gives it one.
void put_schedule(Database& database, Schedule& schedule);
void delete_schedule(Database& database, ScheduleId id);

}  // namespace liga::store
