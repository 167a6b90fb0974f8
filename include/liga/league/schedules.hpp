#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "liga/league/calendar.hpp"
#include "liga/league/leagues.hpp"
#include "liga/store/schedules.hpp"

namespace liga::league {

using store::Schedule;

// The site's time zone is each league's unless it has its own.
void set_site_zone(Database& database, std::string_view zone);
Calendar calendar_of(Database& database, const Settings& settings);
std::optional<Time> deadline_of(const League& league);
bool is_past_deadline(const League& league, Time now);

// As typed.
struct Timetable {
  std::string at;
  std::optional<std::string> every;
  std::optional<std::string> until;
  std::vector<std::string> skip;  // days, or FIRST..LAST
  std::optional<std::int64_t> repeat;
  bool friendly = false;
};

// These two refuse a schedule that has no round left, or that would start a round together with another schedule.
Schedule add_schedule(Database& database, const League& league, const Timetable& timetable, Time now);
// `change` is given the schedule's timetable to alter. Its `at` is empty, and if it is left so the time stays.
Schedule change_schedule(Database& database, const League& league, ScheduleId id,
                         const std::function<void(Timetable&)>& change, Time now);
// Takes back days that a timetable skips. They must be given as they were when they were skipped.
void unskip(Timetable& timetable, const std::string& days);

// Soonest first.
std::vector<Schedule> schedules_of(Database& database, LeagueId league);
Schedule schedule_with(Database& database, const League& league, ScheduleId id);
void remove_schedule(Database& database, const League& league, ScheduleId id);

// Starts one round for each schedule that is due, however many times it has been missed. Gives the next time that any
// is.
std::optional<Time> start_due_rounds(Database& database, Time now);

}  // namespace liga::league
