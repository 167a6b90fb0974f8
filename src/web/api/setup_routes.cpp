// The organiser's routes for a league's settings, pause, schedules and history.

#include <nlohmann/json.hpp>

#include "api/api_routes.hpp"
#include "liga/core/unicode.hpp"
#include "liga/league/exports/json.hpp"
#include "liga/league/rounds/schedules.hpp"
#include "liga/league/rounds/troubles.hpp"
#include "liga/league/setup/league_changes.hpp"
#include "requests/cup_choice.hpp"
#include "requests/json_body.hpp"

namespace liga::web {
namespace {

std::vector<std::string> assignments_in(const Json& settings) {
  if (!settings.is_object()) throw UsageError(Message{"body.not_settings"});
  std::vector<std::string> assignments;
  for (const auto& setting : settings.items()) {
    const Json& value = setting.value();
    if (!value.is_string() && !value.is_number_integer())
      throw UsageError(Message{"body.not_setting", {{"name", excerpt(setting.key())}}});
    assignments.push_back(setting.key() + '=' + (value.is_string() ? value.get<std::string>() : dump(value)));
  }
  return assignments;
}

Response create_league(const Call& call) {
  const Json fields = json_body(call);
  const games::Game& game = league::ready_to_play(
      call.options.games, league::game_named(call.database, required_field(fields, "game")), call.options.protection);
  return json_response(league::json_of(league::create_league(
      call.database, required_field(fields, "name"), game, assignments_in(fields.value("settings", Json::object())))));
}

Response change_settings(const Call& call) {
  const league::SettingsChange changed =
      league::change_league(call.database, call.league().id, assignments_in(json_body(call)));
  Json object = league::json_of(changed.league);
  object["ladder_restarted"] = changed.ladder_restarted;
  return json_response(object);
}

template <bool kPaused>
Response set_paused(const Call& call) {
  league::set_paused(call.database, call.league().id, kPaused);
  return json_response(league::json_of(call.league()));
}

Response list_schedules(const Call& call) {
  const League whole = call.league();
  Json listed = Json::array();
  for (const Schedule& schedule : league::schedules_of(call.database, whole.id))
    listed.push_back(league::json_of(schedule, call.calendar(whole.settings)));
  return json_response({{"schedules", listed}});
}

// A field that is missing stays as it is, and one that is null is cleared.
void read_schedule(const Json& fields, league::ScheduleRequest& request) {
  request.at = text_field(fields, "at").value_or(request.at);
  if (fields.contains("every")) request.every = text_field(fields, "every");
  if (fields.contains("until")) request.until = text_field(fields, "until");
  if (fields.contains("skip")) request.skip = texts_field(fields, "skip").value_or(std::vector<std::string>());
  if (fields.contains("repeat")) request.repeat = number_field(fields, "repeat");
  if (request.repeat)
    (void)Setting{.name = "repeat", .least = 1, .most = league::kMostRepeat}.parse(std::to_string(*request.repeat));
  request.friendly = flag_field(fields, "friendly").value_or(request.friendly);
  if (fields.contains("pairing"))
    request.cup = cup_choice(text_field(fields, "pairing"),
                             request.cup && !fields.at("pairing").is_null() ? request.cup->top : std::nullopt);
  if (fields.contains("top"))
    request.cup = cup_choice(request.cup ? std::optional<std::string>(request.cup->pairing()) : std::nullopt,
                             number_field(fields, "top"));
}

Response add_schedule(const Call& call) {
  const League whole = call.league();
  const Json fields = json_body(call);
  league::ScheduleRequest request{required_field(fields, "at")};
  read_schedule(fields, request);
  return json_response(
      league::json_of(league::add_schedule(call.database, whole, request, time_now()), call.calendar(whole.settings)));
}

Response change_schedule(const Call& call) {
  const League whole = call.league();
  const Schedule changed = league::change_schedule(call.database, whole, ScheduleId{call.number_in_path("id")},
                                                   std::bind_front(read_schedule, json_body(call)), time_now());
  return json_response(league::json_of(changed, call.calendar(whole.settings)));
}

Response remove_schedule(const Call& call) {
  league::remove_schedule(call.database, call.league(), ScheduleId{call.number_in_path("id")});
  return json_response(Json::object());
}

Response list_history(const Call& call) {
  const ListWindow window(call);
  const std::vector<HistoryEntry> found =
      league::history_of(call.database, call.league().id, window.before, window.limit + 1);
  Json listed = Json::array();
  for (std::int64_t i = 0; i < std::min(window.limit, std::ssize(found)); ++i)
    listed.push_back(league::json_of(found[i], call.locale));
  return json_response({{"entries", listed}, {"next", found.size() > listed.size() ? listed.back().at("id") : Json()}});
}

}  // namespace

std::vector<Route> setup_routes() {
  using enum league::Right;
  using enum Route::Workload;
  return {
      endpoint("POST /leagues", create_league, "Create a league",
               {.right = manage_site, .workload = writing, .status = 201, .accepts = "NewLeague", .returns = "League"}),
      endpoint("POST /leagues/{league}/settings", change_settings,
               "Change the settings that the body has; new rules of play restart the ladder",
               {.right = manage_league, .workload = writing, .accepts = "application/json", .returns = "League"}),
      endpoint("POST /leagues/{league}/pause", set_paused<true>, "Start no fixture of this league",
               {.right = manage_league, .workload = writing, .returns = "League"}),
      endpoint("POST /leagues/{league}/resume", set_paused<false>,
               "Lift the league's pause, and retry its work that was set aside",
               {.right = manage_league, .workload = writing, .returns = "League"}),
      endpoint("GET /leagues/{league}/schedules", list_schedules, "The schedules, soonest first",
               {.right = manage_league, .returns = "Schedules"}),
      endpoint("POST /leagues/{league}/schedules", add_schedule, "Schedule a round or a run of them",
               {.right = manage_league,
                .workload = writing,
                .status = 201,
                .accepts = "ScheduleChange",
                .returns = "Schedule"}),
      endpoint("POST /leagues/{league}/schedules/{id}", change_schedule, "Change a schedule",
               {.right = manage_league, .workload = writing, .accepts = "ScheduleChange", .returns = "Schedule"}),
      endpoint("DELETE /leagues/{league}/schedules/{id}", remove_schedule, "Remove a schedule",
               {.right = manage_league, .workload = writing, .returns = "Nothing"}),
      endpoint("GET /leagues/{league}/history", list_history, "Who did what, newest first",
               {.right = manage_league, .returns = "History", .query = {"limit", "before"}}),
  };
}

}  // namespace liga::web
