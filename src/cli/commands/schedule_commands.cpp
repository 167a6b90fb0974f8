#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "liga/core/text.hpp"
#include "liga/league/json.hpp"
#include "liga/league/schedules.hpp"
#include "options.hpp"
#include "output/terminal.hpp"

namespace liga::cli {
namespace {

using league::DataDirectory;
using league::Schedule;

Json json_of(const Schedule& schedule, const league::Calendar& calendar) {
  const auto or_null = [](const auto& value) { return value ? Json(*value) : Json(); };
  return {{"id", number_of(schedule.id)},
          {"at", league::iso_time(schedule.next_at)},
          {"local", calendar.describe(schedule.next_at)},
          {"every", or_null(schedule.every)},
          {"until", or_null(schedule.until)},
          {"skip", schedule.skipped},
          {"repeat", or_null(schedule.repeat)},
          {"friendly", schedule.friendly}};
}

std::string describe(const Schedule& schedule, const league::Calendar& calendar) {
  std::string text = fmt::format("Schedule {}: a {}round on {}", number_of(schedule.id),
                                 schedule.friendly ? "friendly " : "", calendar.describe(schedule.next_at));
  if (schedule.every) text += ", then every " + *schedule.every;
  if (schedule.until) text += " until " + *schedule.until;
  if (!schedule.skipped.empty()) text += ", but not on " + join(schedule.skipped, ", ");
  return text + ".\n";
}

void show(const Arguments& arguments, Place& place, const Schedule& schedule) {
  const league::Calendar calendar = league::calendar_of(place.database(), place.league.settings);
  arguments.has("--json") ? print_json(json_of(schedule, calendar)) : print(describe(schedule, calendar));
}

Status add(const Arguments& arguments) {
  const auto repeat = arguments.number("--repeat", 1, league::kMostRepeat);
  Place place(arguments, DataDirectory::For::writing);
  const league::Timetable timetable{arguments.required("--at"),
                                    arguments.text("--every"),
                                    arguments.text("--until"),
                                    arguments.texts("--skip"),
                                    repeat,
                                    arguments.has("--friendly")};
  const Schedule added = league::add_schedule(place.database(), place.league, timetable, time_now());
  show(arguments, place, added);
  for (const Schedule& other : league::schedules_of(place.database(), place.league.id)) {
    if (other.id != added.id && other.next_at == added.next_at)
      tell(fmt::format("Schedule {} starts a round at that moment too. Unless you want both: liga schedule remove {}\n",
                       number_of(other.id), number_of(added.id)));
  }
  if (!league::Lock::holder(place.data, league::Lock::Of::daemon))
    tell("No daemon is running. `liga serve` starts rounds on time, and `liga run` those that are due.\n");
  return Status::done;
}

Status list(const Arguments& arguments) {
  Place place(arguments, DataDirectory::For::reading);
  const league::Calendar calendar = league::calendar_of(place.database(), place.league.settings);
  Json all = Json::array();
  std::string text;
  for (const Schedule& schedule : league::schedules_of(place.database(), place.league.id)) {
    all.push_back(json_of(schedule, calendar));
    text += describe(schedule, calendar);
  }
  arguments.has("--json")
      ? print_json(all)
      : print(text.empty() ? "No round is scheduled. `liga round schedule --at TIME` adds one.\n" : text);
  return Status::done;
}

ScheduleId chosen_id(const Arguments& arguments) { return ScheduleId{arguments.number("ID", 1).value_or(0)}; }

Status say_removed(const Arguments& arguments) {
  arguments.has("--json") ? print_json({{"id", number_of(chosen_id(arguments))}, {"removed", true}})
                          : print("The schedule is removed.\n");
  return Status::done;
}

Status skip(const Arguments& arguments) {
  Place place(arguments, DataDirectory::For::updating);
  const auto schedule =
      league::skip_days(place.database(), place.league, chosen_id(arguments), arguments.texts("DAYS"));
  if (!schedule) return say_removed(arguments);
  show(arguments, place, *schedule);
  return Status::done;
}

Status remove(const Arguments& arguments) {
  Place place(arguments, DataDirectory::For::updating);
  league::remove_schedule(place.database(), place.league, chosen_id(arguments));
  return say_removed(arguments);
}

}  // namespace

std::vector<Command> schedule_commands() {
  const Parameter id{"ID", "", "The schedule's number", Parameter::Count::required};
  return {
      {"round schedule",
       "Have a round start at a time, once or regularly",
       "liga round schedule --at 'friday 18:00' --every week --until 2027-06-18 --skip 2027-02-01..2027-02-14",
       {{"--at", "TIME", "Such as '2027-01-15 18:00', 'friday 18:00' or 'in 2h'", Parameter::Count::required},
        {"--every", "PERIOD", "Such as week, day or '2 weeks'"},
        {"--until", "DAY", "The last day for a round"},
        {"--skip", "DAYS", "A day, or FIRST..LAST, with no round; may be repeated", Parameter::Count::any},
        {"--repeat", "N", "Fixtures for each pair (default: the league's repeat)"},
        {"--friendly", "", "Let them count for nothing"},
        data_option(),
        league_option(),
        json_option()},
       add},
      {"schedule list",
       "List the schedules",
       "liga schedule list",
       {data_option(), league_option(), json_option()},
       list},
      {"schedule skip",
       "Leave a holiday out of a schedule",
       "liga schedule skip 1 2027-03-26",
       {id,
        {"DAYS", "", "A day, or FIRST..LAST", Parameter::Count::at_least_one},
        data_option(),
        league_option(),
        json_option()},
       skip},
      {"schedule remove",
       "Remove a schedule",
       "liga schedule remove 1",
       {id, data_option(), league_option(), json_option()},
       remove},
  };
}

}  // namespace liga::cli
