// The organiser's page of a league's rounds and schedules.
#include <algorithm>
#include <ranges>

#include "liga/core/text.hpp"
#include "liga/league/matches/matches.hpp"
#include "liga/league/rounds/rounds.hpp"
#include "liga/league/rounds/schedules.hpp"
#include "pages/common/page.hpp"
#include "pages/common/rows.hpp"
#include "pages/common/words.hpp"
#include "pages/people/slips.hpp"
#include "requests/links.hpp"

namespace liga::web {
namespace {

Json rounds_in(const Call& call, const League& league, const league::Calendar& calendar) {
  const std::vector<Series> rounds = league::rounds_of(call.database, league.id);
  Json rows = Json::array();
  for (const auto& round : std::views::reverse(rounds)) {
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
  if (!chosen.empty() && std::ranges::count(periods, chosen) == 0) periods.push_back(chosen);
  Json options = Json::array();
  for (const std::string& period : periods)
    options.push_back({{"period", period},
                       {"label", say(call, "manage.period", {{"period", period}})},
                       {"chosen", period == chosen}});
  return options;
}

// Returns the fields of the form that edits a schedule, or of the form that adds one if `schedule` is null. A form that
// was refused keeps what was typed.
Json timetable_fields(const Call& call, const league::Calendar& calendar, const Schedule* schedule) {
  const Form& form = call.form;
  const std::int64_t id = schedule == nullptr ? 0 : number_of(schedule->id);
  if (form.has("at") && call.number_in_form("schedule") == id) {
    return {{"refused", true},
            {"at", form.text("at")},
            {"periods", periods_for(call, form.text("every"))},
            {"last_day", form.text("until")},
            {"skip", form.text("skip")},
            {"each_friendly", form.has("each_friendly")}};
  }
  const Schedule shown = schedule == nullptr ? Schedule() : *schedule;
  return {{"refused", false},
          {"at", schedule == nullptr ? "" : datetime_field(calendar, shown.next_at)},
          {"periods", periods_for(call, shown.every.value_or("once"))},
          {"last_day", shown.until.value_or("")},
          {"skip", join(shown.skipped, ", ")},
          {"each_friendly", shown.friendly}};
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
                    {"shown_every", schedule.every.value_or("once")},
                    {"shown_at", datetime_field(calendar, schedule.next_at)},
                    {"timetable", timetable_fields(call, calendar, &schedule)}});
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
  Json data = {{"title", say(call, "manage.rounds")},
               {"live", true},
               {"at_rounds", true},
               {"zone", calendar.zone()},
               {"repeat", league.settings.number("repeat")},
               {"paused", league::is_paused(call.database)},
               {"rounds", rounds_in(call, league, calendar)},
               {"schedules", schedules_in(call, league, calendar)},
               {"aside", set_aside_in(call, league)},
               {"timetable", timetable_fields(call, calendar, nullptr)}};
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

Response start(const Call& call) {
  const auto act = [&] {
    league::start_round(call.database, call.league().id,
                        {.repeat = repeat_in(call, "repeat"), .friendly = call.form.has("friendly")});
    return SingleUseForms::Passwords();
  };
  return act_once(call, act, current_path(call.request), "started");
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
          std::nullopt,         form.has("each_friendly")};
}

Response schedule(const Call& call) {
  league::add_schedule(call.database, call.league(), timetable_in(call), time_now());
  return redirect_back(call, "scheduled");
}

// Only the fields that differ from what the form showed are saved, so that a change made in another tab stays. A
// schedule whose time is left alone also keeps its own start, and with it any earlier day that is no longer skipped.
Response reschedule(const Call& call) {
  const league::ScheduleRequest typed = timetable_in(call);
  const auto is_changed = [&](const std::string& field) {
    return call.form.text(field) != call.form.text("shown_" + field);
  };
  const auto change = [&](league::ScheduleRequest& timetable) {
    if (is_changed("at")) timetable.at = typed.at;
    if (is_changed("every")) timetable.every = typed.every;
    if (is_changed("until")) timetable.until = typed.until;
    if (is_changed("skip")) timetable.skip = typed.skip;
    if (is_changed("each_friendly")) timetable.friendly = typed.friendly;
  };
  league::change_schedule(call.database, call.league(), ScheduleId{call.number_in_form("schedule")}, change,
                          time_now());
  return redirect_back(call, "saved");
}

Response unschedule(const Call& call) {
  league::remove_schedule(call.database, call.league(), ScheduleId{call.number_in_form("schedule")});
  return redirect_back(call, "unscheduled");
}

Response change_rounds(const Call& call) {
  return run_action(call, {{"start", start},
                           {"cancel", change_round<league::cancel_round>},
                           {"annul", change_round<league::annul_round>},
                           {"restore", change_round<league::restore_round>},
                           {"accept", change_round<league::accept_incomplete_round>},
                           {"retry", retry},
                           {"schedule", schedule},
                           {"reschedule", reschedule},
                           {"unschedule", unschedule}});
}

}  // namespace

std::vector<Page> round_pages() {
  return {{"/leagues/{league}/rounds", Route::Access::organiser, rounds, change_rounds}};
}

}  // namespace liga::web
