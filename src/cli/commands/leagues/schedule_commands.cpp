#include <nlohmann/json.hpp>

#include <algorithm>
#include <functional>

#include "arguments/options.hpp"
#include "commands/commands.hpp"
#include "commands/leagues/round_commands.hpp"
#include "liga/core/text.hpp"
#include "liga/league/exports/json.hpp"
#include "liga/league/rounds/schedules.hpp"
#include "output/terminal.hpp"

namespace liga::cli {
namespace {

std::string describe(const Schedule& schedule, const league::Calendar& calendar) {
  std::string text = say(schedule.friendly ? "cli.schedule.friendly" : "cli.schedule.counting",
                         {{"id", number_of(schedule.id)}, {"time", calendar.description_of(schedule.next_at)}});
  if (schedule.cup) text += say(schedule.cup->is_double ? "cli.schedule.double_cup" : "cli.schedule.cup");
  if (schedule.cup && schedule.cup->top) text += say("cli.schedule.top", {{"count", *schedule.cup->top}});
  if (schedule.every) text += say("cli.schedule.every", {{"period", *schedule.every}});
  if (schedule.until) text += say("cli.schedule.until", {{"day", *schedule.until}});
  if (!schedule.skipped.empty()) text += say("cli.schedule.skipped", {{"days", join(schedule.skipped, ", ")}});
  return text + ".\n";
}

ExitStatus print_schedule(const Arguments& arguments, LeagueContext& context, const Schedule& schedule) {
  const league::Calendar calendar = league::calendar_of(context.database(), context.league.settings);
  return print_result(arguments, league::json_of(schedule, calendar), describe(schedule, calendar));
}

template <bool kIsCup>
ExitStatus add_schedule(const Arguments& arguments) {
  const auto repeat = arguments.number("--repeat", 1, league::kMostRepeat);
  LeagueContext context(arguments, DataDirectory::For::writing);
  const league::ScheduleRequest request{arguments.required("--at"),
                                        arguments.text("--every"),
                                        arguments.text("--until"),
                                        arguments.texts("--skip"),
                                        repeat,
                                        arguments.has("--friendly"),
                                        kIsCup ? std::optional(chosen_cup(arguments)) : std::nullopt};
  const Schedule added = league::add_schedule(context.database(), context.league, request, time_now());
  print_schedule(arguments, context, added);
  if (!league::DirectoryLock::holder(context.data, league::DirectoryLock::Of::daemon))
    print_stderr(say_line("cli.schedule.no_daemon"));
  return ExitStatus::done;
}

ExitStatus list_schedules(const Arguments& arguments) {
  LeagueContext context(arguments, DataDirectory::For::reading);
  const league::Calendar calendar = league::calendar_of(context.database(), context.league.settings);
  Json all = Json::array();
  std::string text;
  for (const Schedule& schedule : league::schedules_of(context.database(), context.league.id)) {
    all.push_back(league::json_of(schedule, calendar));
    text += describe(schedule, calendar);
  }
  return print_result(arguments, all, text.empty() ? say_line("cli.schedule.none") : text);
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

void edit_cup(const Arguments& arguments, std::optional<CupChoice>& cup) {
  if (!arguments.has("--top") && !arguments.has("--double") && !arguments.has("--single")) return;
  if (!cup) throw UsageError(Message{"cli.schedule.not_a_cup"});
  cup->is_double = arguments.has("--double") || (cup->is_double && !arguments.has("--single"));
  if (const auto top = arguments.text("--top")) cup->top = top == "none" ? std::nullopt : chosen_cup(arguments).top;
}

ExitStatus edit_schedule(const Arguments& arguments) {
  arguments.expect_at_most_one({"--friendly", "--counting"});
  arguments.expect_at_most_one({"--double", "--single"});
  return change_schedule(arguments, [&](league::ScheduleRequest& request) {
    edit_cup(arguments, request.cup);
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
                      say_line("cli.schedule.removed"));
}

}  // namespace

void add_schedule_commands(CommandList& commands) {
  const CommandDefiner define{commands, {kDataOption, kLeagueOption, kJsonOption}};
  constexpr Parameter kId{"ID", "cli.help.schedule.id"};
  constexpr Parameter kAt{"--at TIME", "cli.help.schedule.at", true};
  constexpr Parameter kFriendly{"--friendly", "cli.help.schedule.friendly"};
  define("round schedule", add_schedule<false>, "cli.help.round_schedule",
         "--at 'friday 18:00' --every week --until 2027-06-18 --skip 2027-02-01..2027-02-14")
      .takes({kAt, {"--every PERIOD", "cli.help.round_schedule.every"}})
      .takes("--until DAY", "cli.help.round_schedule.until")
      .takes("--skip DAYS", "cli.help.round_schedule.skip")
      .takes("--repeat N", "cli.help.round_schedule.repeat")
      .takes({kFriendly});
  define("cup schedule", add_schedule<true>, "cli.help.cup_schedule", "--at '2027-06-18 10:00' --top 8")
      .takes({kAt, kTopOption, kDoubleOption, {"--every PERIOD", "cli.help.round_schedule.every"}})
      .takes("--until DAY", "cli.help.round_schedule.until")
      .takes("--skip DAYS", "cli.help.round_schedule.skip")
      .takes("--repeat N", "cli.help.cup_start.repeat")
      .takes({kFriendly});
  define("schedule list", list_schedules, "cli.help.schedule_list");
  define("schedule skip", skip_days, "cli.help.schedule_skip", "1 2027-03-26")
      .takes({kId, {"DAYS...", "cli.help.schedule_skip.days"}});
  define("schedule unskip", unskip_days, "cli.help.schedule_unskip", "1 2027-03-26")
      .takes({kId, {"DAYS...", "cli.help.schedule_unskip.days"}});
  define("schedule edit", edit_schedule, "cli.help.schedule_edit", "1 --at 'monday 15:00' --until 2027-06-14")
      .takes({kId, {"--at TIME", "cli.help.schedule_edit.at"}})
      .takes("--every PERIOD", "cli.help.schedule_edit.every")
      .takes("--until DAY", "cli.help.schedule_edit.until")
      .takes("--repeat N", "cli.help.schedule_edit.repeat")
      .takes({kFriendly, {"--counting", "cli.help.schedule_edit.counting"}})
      .takes({{"--top N", "cli.help.schedule_edit.top"}, kDoubleOption, {"--single", "cli.help.schedule_edit.single"}});
  define("schedule remove", remove_schedule, "cli.help.schedule_remove", "1").takes({kId});
}

}  // namespace liga::cli
