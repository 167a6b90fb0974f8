// What the organiser does for one league.
#include <algorithm>
#include <ranges>

#include "liga/core/text.hpp"
#include "liga/league/rounds.hpp"
#include "liga/league/schedules.hpp"
#include "liga/store/fixtures.hpp"
#include "parts.hpp"
#include "setting_fields.hpp"
#include "visit.hpp"
#include "words.hpp"

namespace liga::web {
namespace {

using league::Entrant;
using league::League;
using league::Series;

constexpr std::int64_t kPage = 50;

Json rounds_in(const Call& call, const League& league, const league::Calendar& calendar) {
  const std::vector<Series> rounds = league::rounds_of(call.database, league.id);
  Json rows = Json::array();
  for (const auto& round : std::views::reverse(rounds)) {
    const std::string status(name_of(round.status));
    rows.push_back({{"number", round.number},
                    {"status", status},
                    {"state", say(call, "round.status." + status)},
                    {"when", calendar.say(round.started_at, call.locale)},
                    {"played", round.played},
                    {"planned", round.planned},
                    {"friendly", round.friendly},
                    {"is_open", round.open()},
                    {"is_finished", round.status == Series::Status::finished}});
  }
  return rows;
}

Json schedules_in(const Call& call, const League& league, const league::Calendar& calendar) {
  Json rows = Json::array();
  for (const league::Schedule& schedule : league::schedules_of(call.database, league.id)) {
    rows.push_back({{"id", number_of(schedule.id)},
                    {"when", calendar.say(schedule.next_at, call.locale)},
                    {"every", say(call, "manage.period", {{"period", schedule.every.value_or("once")}})},
                    {"until", schedule.until.value_or("")},
                    {"skipped", join(schedule.skipped, ", ")},
                    {"friendly", schedule.friendly}});
  }
  return rows;
}

Json set_aside_in(const Call& call, const League& league) {
  std::map<SeriesId, Json> by_series;
  for (const store::SetAside& fixture : store::fixtures_set_aside(call.database, league.id))
    by_series[fixture.series].push_back({{"number", fixture.number}, {"reason", fixture.reason}});
  Json groups = Json::array();
  for (const auto& [id, fixtures] : by_series) {
    const Series series = store::series(call.database, id);
    groups.push_back(
        {{"series", number_of(id)}, {"where", title_of(call, series.kind, series.number)}, {"fixtures", fixtures}});
  }
  return groups;
}

Response rounds(const Call& call) {
  const League league = call.league();
  const league::Calendar calendar = league::calendar_of(call.database, league.settings);
  Json data = {{"title", say(call, "manage.rounds")},
               {"live", true},
               {"at_rounds", true},
               {"zone", calendar.zone()},
               {"repeat", league.settings.number("repeat")},
               {"paused", league::is_paused(call.database)},
               {"rounds", rounds_in(call, league, calendar)},
               {"schedules", schedules_in(call, league, calendar)},
               {"aside", set_aside_in(call, league)}};
  for (const char* list : {"rounds", "schedules", "aside"}) data[std::string("any_") + list] = !data[list].empty();
  for (const char* period : {"once", "day", "week", "2 weeks", "month"})
    data["periods"].push_back({{"period", period},
                               {"label", say(call, "manage.period", {{"period", period}})},
                               {"chosen", call.form.text("every") == period}});
  return show(call, "rounds", std::move(data), &league);
}

std::optional<std::int64_t> repeat_in(const Call& call, const std::string& field) {
  const auto typed = call.form.filled(field);
  if (!typed) return std::nullopt;
  const std::vector<Setting> definitions = league::setting_definitions(games::named(call.league().game));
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
  league::start_round(call.database, call.league().id,
                      {.repeat = repeat_in(call, "repeat"), .friendly = call.form.has("friendly")});
  return go_back(call, "started");
}

template <auto kAct>
Response end_round(const Call& call) {
  kAct(call.database, league::round_numbered(call.database, call.league().id, call.number_in_form("round")).id);
  return go_back(call, "round_ended");
}

Response retry(const Call& call) {
  const SeriesId series{call.number_in_form("series")};
  if (std::ranges::count(store::fixtures_set_aside(call.database, call.league().id), series,
                         &store::SetAside::series) != 0)
    league::retry_set_aside(call.database, series);
  return go_back(call, "retried");
}

Response schedule(const Call& call) {
  const Form& form = call.form;
  const league::Timetable timetable{
      form.text("at"),      form.text("every") == "once" ? std::nullopt : form.filled("every"),
      form.filled("until"), days_in(call, "skip"),
      std::nullopt,         form.has("each_friendly")};
  league::add_schedule(call.database, call.league(), timetable, time_now());
  return go_back(call, "scheduled");
}

Response skip(const Call& call) {
  league::skip_days(call.database, call.league(), ScheduleId{call.number_in_form("schedule")}, days_in(call, "days"));
  return go_back(call, "saved");
}

Response unschedule(const Call& call) {
  league::remove_schedule(call.database, call.league(), ScheduleId{call.number_in_form("schedule")});
  return go_back(call, "unscheduled");
}

Response change_rounds(const Call& call) {
  return perform(call, {{"start", start},
                        {"cancel", end_round<league::cancel_round>},
                        {"annul", end_round<league::annul_round>},
                        {"retry", retry},
                        {"schedule", schedule},
                        {"skip", skip},
                        {"unschedule", unschedule}});
}

Response settings(const Call& call) {
  const League league = call.league();
  return show(call, "settings",
              {{"title", say(call, "manage.settings")},
               {"at_settings", true},
               {"groups", setting_fields(call, league)},
               {"zones", league::zone_names()}},
              &league);
}

Response change_settings(const Call& call) {
  const League league = call.league();
  return go_back(call, league::change_league(call.database, league.id, changed_settings(call, league)).ladder_restarted
                           ? "ladder_restarted"
                           : "saved");
}

Response entrants(const Call& call) {
  const League league = call.league();
  Json data = {{"title", say(call, "manage.entrants")}, {"at_entrants", true}};
  for (const Entrant& entrant : league::entrants_in(call.database, league.id)) {
    const auto account = entrant.account ? store::find_account(call.database, *entrant.account) : std::nullopt;
    data["entrants"].push_back({{"id", number_of(entrant.id)},
                                {"name", entrant.name},
                                {"real_name", account ? account->real_name : ""},
                                {"is_active", entrant.status == Entrant::Status::active},
                                {"state", say(call, "entrant.status." + std::string(name_of(entrant.status)))},
                                {"submission", entrant.current ? Json(number_of(*entrant.current)) : Json()}});
  }
  data["any_entrant"] = data.contains("entrants");
  for (const games::HouseBot& bot : games::named(league.game).house_bots)
    data["house"].push_back({{"name", bot.name}, {"style", say(call, league.game + ".bot." + bot.name)}});
  return show(call, "entrants", std::move(data), &league);
}

template <Entrant::Status kStatus>
Response set_status(const Call& call) {
  league::set_status(call.database, entrant_with(call, call.league(), call.number_in_form("entrant")).id, kStatus);
  return go_back(call, "saved");
}

Response enter_house_bot(const Call& call) {
  league::enter_house_bot(call.database, call.league(), call.form.text("bot"));
  return go_back(call, "entered");
}

Response change_entrants(const Call& call) {
  using enum Entrant::Status;
  return perform(call, {{"disqualify", set_status<disqualified>},
                        {"withdraw", set_status<withdrawn>},
                        {"reinstate", set_status<active>},
                        {"enter", enter_house_bot}});
}

Response submissions(const Call& call) {
  const League league = call.league();
  const league::Calendar calendar = league::calendar_of(call.database, league.settings);
  const auto before = call.number("before", 1, Setting::kNoLimit);
  const auto only = call.number("entrant", 1, Setting::kNoLimit);
  std::vector<league::Submission> found =
      store::newest_submissions(call.database, league.id, only ? std::optional(EntrantId{*only}) : std::nullopt,
                                SubmissionId{before.value_or(Setting::kNoLimit)}, kPage + 1);
  Json data = {{"title", say(call, "manage.submissions")},
               {"live", !before},
               {"at_submissions", true},
               {"any_sent", !found.empty()},
               {"newest_path", before ? own_path(call.request, {{"before", ""}}) : ""}};
  if (std::ssize(found) > kPage) {
    found.pop_back();
    data["older_path"] = own_path(call.request, {{"before", std::to_string(number_of(found.back().id))}});
  }
  for (const league::Submission& each : found) {
    Json& row =
        data["sent"].emplace_back(submission_row(call, calendar, each, store::entrant(call.database, each.entrant)));
    for (const auto* messages : {&each.notes, &each.warnings}) {
      for (const Message& message : *messages) {
        const std::string text = message.text(call.locale);
        row["remarks"].push_back(text.substr(0, text.find(":\n")));
      }
    }
  }
  return show(call, "submissions", std::move(data), &league);
}

}  // namespace

std::vector<Page> league_pages() {
  using enum Route::Access;
  return {{"/leagues/{league}/rounds", organiser, rounds, change_rounds},
          {"/leagues/{league}/settings", organiser, settings, change_settings},
          {"/leagues/{league}/entrants", organiser, entrants, change_entrants},
          {"/leagues/{league}/submissions", organiser, submissions}};
}

}  // namespace liga::web
