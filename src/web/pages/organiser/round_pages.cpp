// The organiser's page of a league's rounds and schedules.
#include <algorithm>

#include "liga/core/text.hpp"
#include "liga/league/matches/matches.hpp"
#include "liga/league/rounds/rounds.hpp"
#include "liga/league/rounds/schedules.hpp"
#include "liga/league/rounds/troubles.hpp"
#include "pages/common/page.hpp"
#include "pages/common/pager.hpp"
#include "pages/common/rows.hpp"
#include "pages/common/words.hpp"
#include "requests/cup_choice.hpp"

namespace liga::web {
namespace {

constexpr std::int64_t kRoundsPerPage = 20;

Json round_rows(const Call& call, const std::vector<Series>& rounds, const league::Calendar& calendar) {
  Json rows = Json::array();
  for (const Series& round : rounds) {
    Json& row = rows.emplace_back(round_row(call, calendar, round));
    row.update({{"is_open", round.open()},
                {"is_finished", round.status == Series::Status::finished},
                {"may_restore", !round.open() && !round.stands() && round.planned > 0},
                {"is_left_out", round.is_incomplete() && !round.friendly && !round.counts_incomplete}});
  }
  return rows;
}

Json periods_for(const Call& call, const std::string& chosen) {
  std::vector<std::string> periods = {"once", "day", "week", "2 weeks", "month"};
  if (std::ranges::count(periods, chosen) == 0) periods.push_back(chosen);
  Json options = Json::array();
  for (const std::string& period : periods)
    options.push_back({{"period", period},
                       {"label", say(call, "manage.period", {{"period", period}})},
                       {"chosen", period == chosen}});
  return options;
}

Json schedules_in(const Call& call, const League& league, const league::Calendar& calendar) {
  Json rows = Json::array();
  for (const Schedule& schedule : league::schedules_of(call.database, league.id)) {
    rows.push_back({{"id", number_of(schedule.id)},
                    {"when", calendar.say(schedule.next_at, call.locale)},
                    {"every", say(call, "manage.period", {{"period", schedule.every.value_or("once")}})},
                    {"until", schedule.until.value_or("")},
                    {"skipped", join(schedule.skipped, ", ")},
                    {"friendly", schedule.friendly},
                    {"is_cup", schedule.cup.has_value()},
                    {"is_single", schedule.cup && !schedule.cup->is_double},
                    {"is_double", schedule.cup && schedule.cup->is_double},
                    {"top", schedule.cup && schedule.cup->top ? std::to_string(*schedule.cup->top) : ""},
                    {"at", datetime_field(calendar, schedule.next_at)},
                    {"periods", periods_for(call, schedule.every.value_or("once"))}});
  }
  return rows;
}

Json set_aside_in(const Call& call, const League& league) {
  std::map<SeriesId, Json> by_series;
  for (const SetAside& fixture : league::fixtures_set_aside(call.database, league.id))
    by_series[fixture.series].push_back({{"number", fixture.number}, {"reason", fixture.reason}});
  Json groups = Json::array();
  for (const auto& [id, fixtures] : by_series) {
    const Series series = league::series_by_id(call.database, id);
    groups.push_back(
        {{"series", number_of(id)}, {"where", series_title(call, series.kind, series.number)}, {"fixtures", fixtures}});
  }
  return groups;
}

Response rounds(const Call& call) {
  const League league = call.league();
  const league::Calendar calendar = call.calendar(league.settings);
  std::vector<Series> listed = league::rounds_of(call.database, league.id);
  const Json pager = Pager(call, kRoundsPerPage).cut(listed, &Series::number);
  Json data = {{"title", say(call, "manage.rounds")},
               {"live", true},
               {"at_rounds", true},
               {"zone", calendar.zone()},
               {"repeat", league.settings.number("repeat")},
               {"paused", league::is_paused(call.database)},
               {"league_paused", league.paused},
               {"rounds", round_rows(call, listed, calendar)},
               {"pager", pager},
               {"schedules", schedules_in(call, league, calendar)},
               {"aside", set_aside_in(call, league)},
               {"periods", periods_for(call, "once")}};
  return render_page(call, "rounds", std::move(data), &league);
}

std::optional<std::int64_t> repeat_in(const Call& call, const std::string& field) {
  const auto typed = call.form.filled(field);
  if (!typed) return std::nullopt;
  const std::vector<Setting> definitions = league::setting_definitions(call.game(call.league().game));
  return std::get<std::int64_t>(std::ranges::find(definitions, "repeat", &Setting::name)->parse(*typed));
}

std::vector<std::string> days_in(const Call& call, const std::string& field) {
  const std::string typed = replace_all(call.form.text(field), ";", ",");
  std::vector<std::string> days;
  for (const std::string_view day : split(typed, ',')) {
    if (!trim(day).empty()) days.emplace_back(trim(day));
  }
  return days;
}

std::optional<CupChoice> cup_in(const Call& call, const std::string& prefix) {
  const auto top = call.form.filled(prefix + "top");
  const Setting definition{.name = "top", .least = 2, .most = league::kMostInCup};
  return cup_choice(call.form.filled(prefix + "pairing"),
                    top ? std::optional(std::get<std::int64_t>(definition.parse(*top))) : std::nullopt);
}

Response start(const Call& call) {
  league::start_round(
      call.database, call.league().id,
      {.repeat = repeat_in(call, "repeat"), .friendly = call.form.has("friendly"), .cup = cup_in(call, "")});
  return redirect_back(call, "started");
}

template <auto kChange>
Response change_round(const Call& call) {
  const auto round = [&] {
    return league::round_numbered(call.database, call.league().id, call.number_in_form("round"));
  };
  kChange(call.database, round().id);
  const Series changed = round();
  return redirect_back(call, changed.open() ? "round_resumed" : changed.stands() ? "round_stands" : "round_ended");
}

Response retry(const Call& call) {
  const SeriesId series{call.number_in_form("series")};
  if (std::ranges::count(league::fixtures_set_aside(call.database, call.league().id), series, &SetAside::series) != 0)
    league::retry_set_aside(call.database, series);
  return redirect_back(call, "retried");
}

league::ScheduleRequest timetable_in(const Call& call) {
  const Form& form = call.form;
  return {form.text("at"),      form.text("every") == "once" ? std::nullopt : form.filled("every"),
          form.filled("until"), days_in(call, "skip"),
          std::nullopt,         form.has("each_friendly"),
          cup_in(call, "each_")};
}

Response schedule(const Call& call) {
  league::add_schedule(call.database, call.league(), timetable_in(call), time_now());
  return redirect_back(call, "scheduled");
}

// A schedule whose time is left alone keeps its own start, and with it any earlier day that is no longer skipped.
Response reschedule(const Call& call) {
  const league::ScheduleRequest typed = timetable_in(call);
  const auto change = [&](league::ScheduleRequest& timetable) {
    if (call.form.changed("at")) timetable.at = typed.at;
    if (call.form.changed("every")) timetable.every = typed.every;
    if (call.form.changed("until")) timetable.until = typed.until;
    if (call.form.changed("skip")) timetable.skip = typed.skip;
    if (call.form.changed("each_friendly")) timetable.friendly = typed.friendly;
    if (call.form.changed("each_pairing") || call.form.changed("each_top")) timetable.cup = typed.cup;
  };
  league::change_schedule(call.database, call.league(), ScheduleId{call.number_in_form("schedule")}, change,
                          time_now());
  return redirect_back(call, "saved");
}

Response unschedule(const Call& call) {
  league::remove_schedule(call.database, call.league(), ScheduleId{call.number_in_form("schedule")});
  return redirect_back(call, "unscheduled");
}

template <bool kPaused>
Response pause_league(const Call& call) {
  league::set_paused(call.database, call.league().id, kPaused);
  return redirect_back(call, kPaused ? "paused" : "resumed");
}

Response change_rounds(const Call& call) {
  return run_action(call, {{"start", start},
                           {"cancel", change_round<league::cancel_round>},
                           {"annul", change_round<league::annul_round>},
                           {"restore", change_round<league::restore_round>},
                           {"accept", change_round<league::accept_incomplete_round>},
                           {"retry", retry},
                           {"pause", pause_league<true>},
                           {"resume", pause_league<false>},
                           {"schedule", schedule},
                           {"reschedule", reschedule},
                           {"unschedule", unschedule}});
}

}  // namespace

std::vector<Page> round_pages() {
  return {{"/leagues/{league}/rounds", league::Right::manage_league, rounds, change_rounds}};
}

}  // namespace liga::web
