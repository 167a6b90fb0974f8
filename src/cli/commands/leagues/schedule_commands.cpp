#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <functional>

#include "arguments/options.hpp"
#include "commands/commands.hpp"
#include "liga/core/text.hpp"
#include "liga/league/exports/json.hpp"
#include "liga/league/rounds/schedules.hpp"
#include "output/terminal.hpp"

namespace liga::cli {
namespace {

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

ExitStatus print_schedule(const Arguments& arguments, LeagueContext& context, const Schedule& schedule) {
  const league::Calendar calendar = league::calendar_of(context.database(), context.league.settings);
  return print_result(arguments, json_of(schedule, calendar), describe(schedule, calendar));
}

ExitStatus add_schedule(const Arguments& arguments) {
  const auto repeat = arguments.number("--repeat", 1, league::kMostRepeat);
  LeagueContext context(arguments, DataDirectory::For::writing);
  const league::ScheduleRequest request{arguments.required("--at"),
                                        arguments.text("--every"),
                                        arguments.text("--until"),
                                        arguments.texts("--skip"),
                                        repeat,
                                        arguments.has("--friendly")};
  const Schedule added = league::add_schedule(context.database(), context.league, request, time_now());
  print_schedule(arguments, context, added);
  if (!league::DirectoryLock::holder(context.data, league::DirectoryLock::Of::daemon))
    print_stderr(
        "No daemon is running. `liga serve` starts rounds on time, and `liga run` starts those that are due.\n");
  return ExitStatus::done;
}

ExitStatus list_schedules(const Arguments& arguments) {
  LeagueContext context(arguments, DataDirectory::For::reading);
  const league::Calendar calendar = league::calendar_of(context.database(), context.league.settings);
  Json all = Json::array();
  std::string text;
  for (const Schedule& schedule : league::schedules_of(context.database(), context.league.id)) {
    all.push_back(json_of(schedule, calendar));
    text += describe(schedule, calendar);
  }
  return print_result(arguments, all,
                      text.empty() ? "No round is scheduled. `liga round schedule --at TIME` adds one.\n" : text);
}

ScheduleId chosen_schedule(const Arguments& arguments) { return ScheduleId{arguments.number("ID", 1).value_or(0)}; }

ExitStatus change_schedule(const Arguments& arguments, const std::function<void(league::ScheduleRequest&)>& change) {
  LeagueContext context(arguments, DataDirectory::For::updating);
  return print_schedule(
      arguments, context,
      league::change_schedule(context.database(), context.league, chosen_schedule(arguments), change, time_now()));
}

ExitStatus skip_days(const Arguments& arguments) {
  return change_schedule(arguments, [&](league::ScheduleRequest& request) {
    std::ranges::copy(arguments.texts("DAYS"), std::back_inserter(request.skip));
  });
}

ExitStatus unskip_days(const Arguments& arguments) {
  return change_schedule(arguments, [&](league::ScheduleRequest& request) {
    for (const std::string& days : arguments.texts("DAYS")) league::unskip(request, days);
  });
}

ExitStatus edit_schedule(const Arguments& arguments) {
  arguments.expect_at_most_one({"--friendly", "--counting"});
  return change_schedule(arguments, [&](league::ScheduleRequest& request) {
    request.at = arguments.text("--at").value_or("");
    if (const auto every = arguments.text("--every")) request.every = every == "once" ? std::nullopt : every;
    if (const auto until = arguments.text("--until")) request.until = until == "none" ? std::nullopt : until;
    if (arguments.has("--repeat")) request.repeat = arguments.number("--repeat", 1, league::kMostRepeat);
    request.friendly = arguments.has("--friendly") || (request.friendly && !arguments.has("--counting"));
  });
}

ExitStatus remove_schedule(const Arguments& arguments) {
  LeagueContext context(arguments, DataDirectory::For::updating);
  league::remove_schedule(context.database(), context.league, chosen_schedule(arguments));
  return print_result(arguments, {{"id", number_of(chosen_schedule(arguments))}, {"removed", true}},
                      "The schedule is removed.\n");
}

}  // namespace

void add_schedule_commands(CommandList& commands) {
  const CommandDefiner define{commands, {kDataOption, kLeagueOption, kJsonOption}};
  constexpr Parameter kId{"ID", "The schedule's number"};
  constexpr Parameter kAt{"--at TIME",
                          "When the first round starts, such as '2027-01-15 18:00', 'friday 18:00' or 'in 2h'", true};
  constexpr Parameter kFriendly{"--friendly", "Leave the rounds out of the season"};
  define("round schedule", add_schedule, "Have a round start at a time, once or regularly",
         "--at 'friday 18:00' --every week --until 2027-06-18 --skip 2027-02-01..2027-02-14")
      .takes({kAt, {"--every PERIOD", "The time between rounds, such as week, day or '2 weeks'"}})
      .takes("--until DAY", "The last day for a round")
      .takes("--skip DAYS", "A day, or FIRST..LAST, with no round; may be repeated")
      .takes("--repeat N", "How many fixtures each pair plays (default: the league's setting 'repeat')")
      .takes({kFriendly});
  define("schedule list", list_schedules, "List the schedules");
  define("schedule skip", skip_days, "Leave a holiday out of a schedule", "1 2027-03-26")
      .takes({kId, {"DAYS...", "A day, or FIRST..LAST"}});
  define("schedule unskip", unskip_days, "Put skipped days back into a schedule", "1 2027-03-26")
      .takes({kId, {"DAYS...", "A day, or FIRST..LAST, as `liga schedule list` shows it"}});
  define("schedule edit", edit_schedule, "Change when a schedule's rounds start",
         "1 --at 'monday 15:00' --until 2027-06-14")
      .takes({kId, {"--at TIME", "When the next round starts; the later ones follow from it"}})
      .takes("--every PERIOD", "The time between rounds, such as week, day or '2 weeks'; 'once' for a single round")
      .takes("--until DAY", "The last day for a round, or 'none'")
      .takes("--repeat N", "How many fixtures each pair plays")
      .takes({kFriendly, {"--counting", "Count the rounds for the season"}});
  define("schedule remove", remove_schedule, "Remove a schedule", "1").takes({kId});
}

}  // namespace liga::cli
