#include "liga/store/schedules.hpp"

#include "liga/core/text.hpp"
#include "query.hpp"

namespace liga::store {

std::vector<Schedule> schedules(Database& database) {
  const auto from_row = [](Query& row) {
    Schedule found;
    std::string skipped;
    row.read(found.id, found.league, found.first_at, found.next_at, found.every, found.until, skipped, found.repeat,
             found.friendly);
    for (const std::string_view days : split(skipped, ' ')) found.skipped.emplace_back(days);
    return found;
  };
  return rows(database, from_row,
              "select id, league_id, first_at, next_at, every, until_day, skipped_days, repeat, friendly from "
              "schedules order by next_at, id");
}

void put_schedule(Database& database, Schedule& schedule) {
  schedule.id =
      insert<ScheduleId>(database, "insert or replace into schedules values (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?)",
                         schedule.id, schedule.league, schedule.first_at, schedule.next_at, schedule.every,
                         schedule.until, join(schedule.skipped, " "), schedule.repeat, schedule.friendly);
}

void delete_schedule(Database& database, ScheduleId id) { execute(database, "delete from schedules where id = ?", id); }

}  // namespace liga::store
