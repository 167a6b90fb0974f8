#include "liga/league/schedules.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "liga/core/log.hpp"
#include "liga/core/text.hpp"
#include "liga/league/rounds.hpp"

namespace liga::league {
namespace {

using store::Transaction;

std::string days_from(const std::string& text) {
  const std::size_t dots = text.find("..");
  if (dots == std::string::npos) return parse_day(text);
  const std::string first = parse_day(text.substr(0, dots));
  const std::string last = parse_day(text.substr(dots + 2));
  if (first > last) throw UsageError(Message{"time.backwards", {{"typed", excerpt(text)}}});
  return first + ".." + last;
}

// Days written year first compare as text.
bool is_skipped(const Schedule& schedule, const std::string& day) {
  return std::ranges::any_of(schedule.skipped, [&](const std::string& days) {
    return days.substr(0, day.size()) <= day && day <= days.substr(days.size() - day.size());
  });
}

// Moves it to its first round after `after`, or removes it and returns false if it has none.
bool advance(Database& database, const Calendar& calendar, Schedule& schedule, Time after) {
  while (schedule.every || schedule.first_at > after) {
    schedule.next_at =
        schedule.every ? calendar.next(schedule.first_at, Period::parse(*schedule.every), after) : schedule.first_at;
    const std::string day = calendar.day_of(schedule.next_at);
    if (schedule.until && day > *schedule.until) break;
    if (!is_skipped(schedule, day)) {
      store::put_schedule(database, schedule);
      return true;
    }
    // A short period would otherwise be stepped through a whole holiday.
    after = schedule.next_at;
    while (calendar.day_of(after + std::chrono::hours(1)) == day) after += std::chrono::hours(1);
  }
  store::delete_schedule(database, schedule.id);
  return false;
}

Schedule schedule_with(Database& database, const League& league, ScheduleId id) {
  for (Schedule& schedule : schedules_of(database, league.id)) {
    if (schedule.id == id) return std::move(schedule);
  }
  throw UsageError(Message{"schedule.missing", {{"league", league.name}, {"schedule", number_of(id)}}});
}

constexpr std::chrono::milliseconds kInstant{1};

}  // namespace

void set_site_zone(Database& database, std::string_view zone) {
  store::set_site_value(database, "time_zone", Calendar(zone).zone());
}

Calendar calendar_of(Database& database, const Settings& settings) {
  const std::string& own = settings.word("time_zone");
  return Calendar(own != "site" ? own : store::site_value(database, "time_zone").value_or(""));
}

std::optional<Time> deadline_of(const League& league) {
  const std::string& deadline = league.settings.word("deadline");
  return deadline == "none" ? std::nullopt : std::optional(Calendar("UTC").moment(deadline, Time()));
}

bool is_past_deadline(const League& league, Time now) { return now >= deadline_of(league).value_or(Time::max()); }

Schedule add_schedule(Database& database, const League& league, const Timetable& timetable, Time now) {
  const Calendar calendar = calendar_of(database, league.settings);
  Schedule schedule{.league = league.id,
                    .first_at = calendar.moment(timetable.at, now),
                    .every = timetable.every,
                    .repeat = timetable.repeat,
                    .friendly = timetable.friendly};
  if (schedule.first_at < now) {
    throw UsageError(Message{"time.past",
                             {{"time", calendar.describe(schedule.first_at)},
                              {"typed", excerpt(timetable.at)},
                              {"now", calendar.describe(now)}}});
  }
  if (timetable.every) Period::parse(*timetable.every);
  if (timetable.until) schedule.until = parse_day(*timetable.until);
  std::ranges::transform(timetable.skip, std::back_inserter(schedule.skipped), days_from);

  Transaction transaction(database);
  if (!advance(database, calendar, schedule, schedule.first_at - kInstant)) throw UsageError(Message{"schedule.empty"});
  transaction.commit();
  return schedule;
}

std::vector<Schedule> schedules_of(Database& database, LeagueId league) {
  std::vector<Schedule> all = store::schedules(database);
  std::erase_if(all, [&](const Schedule& schedule) { return schedule.league != league; });
  return all;
}

std::optional<Schedule> skip_days(Database& database, const League& league, ScheduleId id,
                                  const std::vector<std::string>& days) {
  Transaction transaction(database);
  Schedule schedule = schedule_with(database, league, id);
  std::ranges::transform(days, std::back_inserter(schedule.skipped), days_from);
  const bool goes_on = advance(database, calendar_of(database, league.settings), schedule, schedule.next_at - kInstant);
  transaction.commit();
  return goes_on ? std::optional(schedule) : std::nullopt;
}

void remove_schedule(Database& database, const League& league, ScheduleId id) {
  store::delete_schedule(database, schedule_with(database, league, id).id);
}

std::optional<Time> start_due_rounds(Database& database, Time now) {
  // When each league's round was due, for those that count and for friendly ones.
  std::map<std::pair<LeagueId, bool>, Time> started;
  for (;;) {
    const std::vector<Schedule> seen = store::schedules(database);
    if (seen.empty()) return std::nullopt;
    if (seen.front().next_at > now) return seen.front().next_at;

    Transaction transaction(database);
    std::vector<Schedule> all = store::schedules(database);
    if (all.empty() || all.front().next_at > now) continue;
    Schedule& due = all.front();
    const League league = league_with(database, due.league);
    std::optional<Series> round;
    if (started.try_emplace({league.id, due.friendly}, due.next_at).first->second == due.next_at) {
      round = start_round(database, league.id, {.repeat = due.repeat, .friendly = due.friendly, .scheduled = true});
    }
    advance(database, calendar_of(database, league.settings), due, now);
    transaction.commit();
    if (!round) continue;
    log::info(fmt::format("round {} of {} {}", round->number, league.name,
                          round->open() ? "has started on schedule" : "is cancelled: " + round->note));
  }
}

}  // namespace liga::league
