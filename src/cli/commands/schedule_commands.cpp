#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <functional>

#include "liga/core/text.hpp"
#include "liga/league/exports/json.hpp"
#include "liga/league/rounds/schedules.hpp"
#include "options.hpp"
#include "output/terminal.hpp"

namespace liga::cli {
namespace {

using league::DataDirectory;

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

void show(const Arguments& arguments, LeagueContext& context, const Schedule& schedule) {
  const league::Calendar calendar = league::calendar_of(context.database(), context.league.settings);
  arguments.has("--json") ? print_json(json_of(schedule, calendar)) : print(describe(schedule, calendar));
}

Status add_schedule(const Arguments& arguments) {
  const auto repeat = arguments.number("--repeat", 1, league::kMostRepeat);
  LeagueContext context(arguments, DataDirectory::For::writing);
  const league::ScheduleRequest timetable{arguments.required("--at"),
                                          arguments.text("--every"),
                                          arguments.text("--until"),
                                          arguments.texts("--skip"),
                                          repeat,
                                          arguments.has("--friendly")};
  const Schedule added = league::add_schedule(context.database(), context.league, timetable, time_now());
  show(arguments, context, added);
  if (!league::DirectoryLock::holder(context.data, league::DirectoryLock::Of::daemon))
    tell("No daemon is running. `liga serve` starts rounds on time, and `liga run` those that are due.\n");
  return Status::done;
}

Status list_schedules(const Arguments& arguments) {
  LeagueContext context(arguments, DataDirectory::For::reading);
  const league::Calendar calendar = league::calendar_of(context.database(), context.league.settings);
  Json all = Json::array();
  std::string text;
  for (const Schedule& schedule : league::schedules_of(context.database(), context.league.id)) {
    all.push_back(json_of(schedule, calendar));
    text += describe(schedule, calendar);
  }
  arguments.has("--json")
      ? print_json(all)
      : print(text.empty() ? "No round is scheduled. `liga round schedule --at TIME` adds one.\n" : text);
  return Status::done;
}

ScheduleId chosen_id(const Arguments& arguments) { return ScheduleId{arguments.number("ID", 1).value_or(0)}; }

Status change_schedule(const Arguments& arguments, const std::function<void(league::ScheduleRequest&)>& change) {
  LeagueContext context(arguments, DataDirectory::For::updating);
  show(arguments, context,
       league::change_schedule(context.database(), context.league, chosen_id(arguments), change, time_now()));
  return Status::done;
}

Status skip(const Arguments& arguments) {
  return change_schedule(arguments, [&](league::ScheduleRequest& timetable) {
    std::ranges::copy(arguments.texts("DAYS"), std::back_inserter(timetable.skip));
  });
}

Status unskip(const Arguments& arguments) {
  return change_schedule(arguments, [&](league::ScheduleRequest& timetable) {
    for (const std::string& days : arguments.texts("DAYS")) league::unskip(timetable, days);
  });
}

Status edit(const Arguments& arguments) {
  arguments.expect_at_most_one({"--friendly", "--counting"});
  return change_schedule(arguments, [&](league::ScheduleRequest& timetable) {
    timetable.at = arguments.text("--at").value_or("");
    if (const auto every = arguments.text("--every")) timetable.every = every == "once" ? std::nullopt : every;
    if (const auto until = arguments.text("--until")) timetable.until = until == "none" ? std::nullopt : until;
    if (arguments.has("--repeat")) timetable.repeat = arguments.number("--repeat", 1, league::kMostRepeat);
    timetable.friendly = arguments.has("--friendly") || (timetable.friendly && !arguments.has("--counting"));
  });
}

Status remove_schedule(const Arguments& arguments) {
  LeagueContext context(arguments, DataDirectory::For::updating);
  league::remove_schedule(context.database(), context.league, chosen_id(arguments));
  arguments.has("--json") ? print_json({{"id", number_of(chosen_id(arguments))}, {"removed", true}})
                          : print("The schedule is removed.\n");
  return Status::done;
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
       add_schedule},
      {"schedule list",
       "List the schedules",
       "liga schedule list",
       {data_option(), league_option(), json_option()},
       list_schedules},
      {"schedule skip",
       "Leave a holiday out of a schedule",
       "liga schedule skip 1 2027-03-26",
       {id,
        {"DAYS", "", "A day, or FIRST..LAST", Parameter::Count::at_least_one},
        data_option(),
        league_option(),
        json_option()},
       skip},
      {"schedule unskip",
       "Take back days that a schedule skips",
       "liga schedule unskip 1 2027-03-26",
       {id,
        {"DAYS", "", "A day, or FIRST..LAST, as `liga schedule list` shows it", Parameter::Count::at_least_one},
        data_option(),
        league_option(),
        json_option()},
       unskip},
      {"schedule edit",
       "Change when a schedule's rounds start",
       "liga schedule edit 1 --at 'monday 15:00' --until 2027-06-14",
       {id,
        {"--at", "TIME", "The next round, from which the later ones follow"},
        {"--every", "PERIOD", "Such as week, day or '2 weeks'; or once"},
        {"--until", "DAY", "The last day for a round, or none"},
        {"--repeat", "N", "Fixtures for each pair"},
        {"--friendly", "", "Let them count for nothing"},
        {"--counting", "", "Let them count for the season"},
        data_option(),
        league_option(),
        json_option()},
       edit},
      {"schedule remove",
       "Remove a schedule",
       "liga schedule remove 1",
       {id, data_option(), league_option(), json_option()},
       remove_schedule},
  };
}

}  // namespace liga::cli
