#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "liga/league/leagues/leagues.hpp"
#include "liga/model/league.hpp"

namespace liga::league {

// A schedule as the organiser typed it.
struct ScheduleRequest {
  std::string at;
  std::optional<std::string> every;
  std::optional<std::string> until;
  std::vector<std::string> skip;  // days, or FIRST..LAST
  std::optional<std::int64_t> repeat;
  bool friendly = false;
  std::optional<CupChoice> cup{};
};

// These two refuse a schedule that has no round left, or that would start a round together with another schedule.
Schedule add_schedule(Database& database, const League& league, const ScheduleRequest& request, Time now);
// `change` receives the schedule as a request to alter. Its `at` is empty, and the time stays unless it is set.
Schedule change_schedule(Database& database, const League& league, ScheduleId id,
                         const std::function<void(ScheduleRequest&)>& change, Time now);
// Removes days from those that a request skips. They must be given as they were when they were skipped.
void unskip(ScheduleRequest& request, const std::string& days);

// Returns a league's schedules, soonest first.
std::vector<Schedule> schedules_of(Database& database, LeagueId league);
void remove_schedule(Database& database, const League& league, ScheduleId id);

// Starts one round for each schedule that is due, however often it was missed. Returns when the next round is due.
std::optional<Time> start_due_rounds(Database& database, Time now);

}  // namespace liga::league
