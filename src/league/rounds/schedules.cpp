#include "liga/league/rounds/schedules.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "liga/core/log.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "liga/league/leagues/calendar.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/league/leagues/history.hpp"
#include "liga/league/rounds/rounds.hpp"
#include "liga/store/leagues.hpp"

namespace liga::league {
namespace {

constexpr std::chrono::milliseconds kInstant{1};
// Two rounds that start within this time of each other are taken to be one round, scheduled twice.
constexpr std::chrono::minutes kOneMoment{1};
constexpr int kMostStepsCompared = 1000;

// Days written year first compare as text.
bool is_skipped(const Schedule& schedule, const std::string& day) {
  return std::ranges::any_of(schedule.skipped, [&](const std::string& days) {
    return days.substr(0, day.size()) <= day && day <= days.substr(days.size() - day.size());
  });
}

// Returns the time of the schedule's first round after `after`, if it has one.
std::optional<Time> round_after(const Calendar& calendar, const Schedule& schedule, Time after) {
  while (schedule.every || schedule.first_at > after) {
    const Time next =
        schedule.every ? calendar.next(schedule.first_at, Period::parse(*schedule.every), after) : schedule.first_at;
    const std::string day = calendar.day_of(next);
    if (schedule.until && day > *schedule.until) break;
    if (!is_skipped(schedule, day)) return next;
    // A short period would otherwise be stepped through a whole holiday.
    after = next;
    while (calendar.day_of(after + std::chrono::hours(1)) == day) after += std::chrono::hours(1);
  }
  return std::nullopt;
}

// Returns the first of a schedule's rounds that starts within a minute of one of `other`'s. It looks some years ahead
// for a daily schedule, and less far for one that is more frequent.
std::optional<Time> first_clash(const Calendar& calendar, const Schedule& schedule, const Schedule& other) {
  std::optional<Time> own = schedule.next_at;
  for (int step = 0; own && step < kMostStepsCompared; ++step) {
    const auto near = round_after(calendar, other, std::max(*own - kOneMoment, other.next_at - kInstant));
    if (!near) break;
    if (*near < *own + kOneMoment) return own;
    own = round_after(calendar, schedule, std::max(*own, *near - kOneMoment));
  }
  return std::nullopt;
}

// Two schedules of one kind never start a round each at one time.
std::tuple<LeagueId, bool, bool> kind_of(const Schedule& schedule) {
  return {schedule.league, schedule.friendly, schedule.cup.has_value()};
}

// Checks a schedule that is new or changed, and stores it with its first round from `from` on.
Schedule save_schedule(Database& database, const League& league, Schedule schedule, Time from) {
  const Calendar calendar = calendar_of(database, league.settings);
  const auto next = round_after(calendar, schedule, from - kInstant);
  if (!next) throw UsageError(Message{"schedule.empty"});
  schedule.next_at = *next;
  if (schedule.cup) cup_settings(database, league, *schedule.cup);
  for (const Schedule& other : schedules_of(database, league.id)) {
    if (other.id == schedule.id || kind_of(other) != kind_of(schedule)) continue;
    if (const auto clash = first_clash(calendar, schedule, other))
      throw Refusal(
          Message{"schedule.clash", {{"schedule", number_of(other.id)}, {"time", calendar.description_of(*clash)}}});
  }
  store::put_schedule(database, schedule);
  return schedule;
}

// Days that reach past the schedule's end most likely have the wrong year, and would take its other rounds with them.
void set_skipped(Schedule& schedule, const std::vector<std::string>& typed) {
  const std::vector<std::string> before = std::exchange(schedule.skipped, {});
  for (const std::string& text : typed) {
    const std::string days = parse_days(text);
    const bool is_new = std::ranges::count(before, days) == 0;
    if (is_new && schedule.until && days.substr(days.size() - schedule.until->size()) > *schedule.until)
      throw UsageError(Message{"schedule.skip_past_end", {{"days", days}, {"until", *schedule.until}}});
    if (std::ranges::count(schedule.skipped, days) == 0) schedule.skipped.push_back(days);
  }
}

// Copies a request into a schedule. An empty `at` keeps the schedule's time.
void apply(const Calendar& calendar, const ScheduleRequest& request, Time now, Schedule& schedule) {
  if (!request.at.empty() || schedule.id == ScheduleId()) {
    schedule.first_at = schedule.next_at = calendar.moment(request.at, now);
    if (schedule.first_at < now) {
      throw UsageError(Message{"time.past",
                               {{"time", calendar.description_of(schedule.first_at)},
                                {"typed", excerpt(request.at)},
                                {"now", calendar.description_of(now)}}});
    }
  }
  if (request.every) Period::parse(*request.every);
  // A changed period is counted from the next round.
  if (std::exchange(schedule.every, request.every) != request.every) schedule.first_at = schedule.next_at;
  schedule.until = request.until ? std::optional(parse_day(*request.until)) : std::nullopt;
  schedule.repeat = request.repeat;
  schedule.friendly = request.friendly;
  schedule.cup = request.cup;
  set_skipped(schedule, request.skip);
}

void note_schedule(Database& database, const League& league, const Schedule& schedule, const char* code) {
  const Message next = calendar_of(database, league.settings).description_of(schedule.next_at);
  note_in_history(database, {league.id, {code, {{"id", number_of(schedule.id)}, {"time", next}}}});
}

Schedule schedule_with(Database& database, const League& league, ScheduleId id) {
  for (Schedule& schedule : schedules_of(database, league.id)) {
    if (schedule.id == id) return std::move(schedule);
  }
  throw UsageError(Message{"schedule.missing", {{"league", league.name}, {"schedule", number_of(id)}}});
}

}  // namespace

Schedule add_schedule(Database& database, const League& league, const ScheduleRequest& request, Time now) {
  expect_not_archived(league);
  Schedule schedule{.league = league.id};
  apply(calendar_of(database, league.settings), request, now, schedule);
  Transaction transaction(database);
  schedule = save_schedule(database, league, schedule, now);
  note_schedule(database, league, schedule, "history.schedule_added");
  transaction.commit();
  return schedule;
}

Schedule change_schedule(Database& database, const League& league, ScheduleId id,
                         const std::function<void(ScheduleRequest&)>& change, Time now) {
  Transaction transaction(database);
  Schedule schedule = schedule_with(database, league, id);
  ScheduleRequest request{
      "", schedule.every, schedule.until, schedule.skipped, schedule.repeat, schedule.friendly, schedule.cup};
  change(request);
  apply(calendar_of(database, league.settings), request, now, schedule);
  // A round that is due and has not yet been started stays due.
  schedule = save_schedule(database, league, schedule, std::min(now, schedule.next_at));
  note_schedule(database, league, schedule, "history.schedule_changed");
  transaction.commit();
  return schedule;
}

void unskip(ScheduleRequest& request, const std::string& days) {
  if (std::erase(request.skip, parse_days(days)) > 0) return;
  throw UsageError(
      Message{"schedule.not_skipped",
              {{"days", parse_days(days)}, {"skipped", request.skip.empty() ? "–" : join(request.skip, ", ")}}});
}

std::vector<Schedule> schedules_of(Database& database, LeagueId league) {
  std::vector<Schedule> all = store::schedules(database);
  std::erase_if(all, [&](const Schedule& schedule) { return schedule.league != league; });
  return all;
}

void remove_schedule(Database& database, const League& league, ScheduleId id) {
  Transaction transaction(database);
  note_schedule(database, league, schedule_with(database, league, id), "history.schedule_removed");
  store::delete_schedule(database, id);
  transaction.commit();
}

std::optional<Time> start_due_rounds(Database& database, Time now) {
  std::set<std::tuple<LeagueId, bool, bool>> started;
  for (;;) {
    const std::vector<Schedule> seen = store::schedules(database);
    if (seen.empty()) return std::nullopt;
    if (seen.front().next_at > now) return seen.front().next_at;

    Transaction transaction(database);
    std::vector<Schedule> all = store::schedules(database);
    if (all.empty() || all.front().next_at > now) continue;
    Schedule& due = all.front();
    const League league = league_by_id(database, due.league);
    std::optional<Series> round;
    if (!league.archived && started.insert(kind_of(due)).second)
      round = start_round(database, league.id,
                          {.repeat = due.repeat, .friendly = due.friendly, .cup = due.cup, .scheduled = true});
    if (const auto next = round_after(calendar_of(database, league.settings), due, now)) {
      due.next_at = *next;
      store::put_schedule(database, due);
    } else {
      store::delete_schedule(database, due.id);
    }
    transaction.commit();
    if (!round) continue;
    log::info(fmt::format("round {} of {} {}", round->number, league.name,
                          round->open() ? "has started on schedule" : "is cancelled: " + round->note));
  }
}

}  // namespace liga::league
