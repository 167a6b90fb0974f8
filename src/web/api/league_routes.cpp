#include <nlohmann/json.hpp>

#include "api/api_routes.hpp"
#include "liga/league/exports/json.hpp"
#include "liga/league/rounds/rounds.hpp"
#include "liga/league/rounds/schedules.hpp"
#include "liga/league/standings/cups.hpp"
#include "liga/league/status/queue_status.hpp"
#include "requests/cup_choice.hpp"
#include "requests/json_body.hpp"

namespace liga::web {
namespace {

Response list_leagues(const Call& call) {
  Json all = Json::array();
  for (const League& each : league::all_leagues(call.database)) {
    if (league::may_see(each, call.account)) all.push_back(league::json_of(each));
  }
  return json_response({{"leagues", all}});
}

Response show_league(const Call& call) {
  const League shown = call.league();
  const std::vector<Schedule> schedules = league::schedules_of(call.database, shown.id);
  Json object = league::json_of(shown);
  object["next_round_at"] = schedules.empty() ? Json() : Json(league::iso_time(schedules.front().next_at));
  return json_response(object);
}

Response standings(const Call& call) {
  const League whole = call.league();
  return json_response(
      league::json_of(call.rater.table(call.database, {whole.id, call.query_series(whole)}),
                      call.query_flag("chances") ? league::ChanceFigures::include : league::ChanceFigures::leave_out));
}

Response list_rounds(const Call& call) {
  const std::vector<Series> rounds = league::rounds_of(call.database, call.league().id);
  const ListWindow window(call);
  Json listed = Json::array();
  std::int64_t number = std::min(window.before - 1, std::ssize(rounds));
  for (; number > 0 && std::ssize(listed) < window.limit; --number)
    listed.push_back(league::json_of(rounds[number - 1]));
  return json_response({{"rounds", listed}, {"next", number > 0 ? Json(number + 1) : Json()}});
}

Response start_round(const Call& call) {
  const Json fields = json_body(call);
  const league::RoundOptions options{number_field(fields, "repeat"), text_field(fields, "seed"),
                                     flag_field(fields, "friendly").value_or(false),
                                     cup_choice(text_field(fields, "pairing"), number_field(fields, "top"))};
  return json_response(league::json_of(league::start_round(call.database, call.league().id, options)));
}

Response show_bracket(const Call& call) {
  const Series round = call.round(call.league(), call.number_in_path("number"));
  if (!league::is_cup(round) || round.planned == 0) throw HttpError(404, {"cup.not_a_cup", {{"round", round.number}}});
  return json_response(league::json_of(league::cup_of(call.database, round)));
}

template <auto kAct>
Response act_on_round(const Call& call) {
  const SeriesId round = call.round(call.league(), call.number_in_path("number")).id;
  kAct(call.database, round);
  return json_response(league::json_of(league::series_by_id(call.database, round)));
}

template <auto kAct>
Route round_action(const std::string& action, std::string_view summary) {
  return endpoint("POST /leagues/{league}/rounds/{number}/" + action, act_on_round<kAct>, summary,
                  {.right = league::Right::manage_league, .workload = Route::Workload::writing, .returns = "Round"});
}

Response queue(const Call& call) {
  return json_response(league::queue_status(call.database, call.options.activity(), call.account, call.locale));
}

}  // namespace

std::vector<Route> league_routes() {
  using enum league::Right;
  using enum Route::Workload;
  return {
      endpoint("GET /leagues", list_leagues, "The leagues", {.returns = "Leagues"}),
      endpoint("GET /leagues/{league}", show_league, "A league's settings and its next round", {.returns = "League"}),
      endpoint("GET /leagues/{league}/standings", standings, "The table of the season, a round or the ladder",
               {.returns = "Table", .query = {"round", "ladder", "chances"}}),
      endpoint("GET /leagues/{league}/rounds", list_rounds, "The rounds, newest first",
               {.returns = "Rounds", .query = {"limit", "before"}}),
      endpoint("POST /leagues/{league}/rounds", start_round, "Start a round",
               {.right = manage_league, .workload = writing, .status = 202, .accepts = "NewRound", .returns = "Round"}),
      endpoint("GET /leagues/{league}/rounds/{number}/bracket", show_bracket, "The ties of a cup",
               {.returns = "Bracket"}),
      round_action<league::cancel_round>("cancel", "Stop a round that has not ended"),
      round_action<league::annul_round>("annul", "Take a round out of the season"),
      round_action<league::restore_round>("restore", "Bring back a round that was annulled or cancelled"),
      round_action<league::accept_incomplete_round>("accept", "Count a round without its fixtures that were set aside"),
      round_action<league::retry_set_aside>("retry", "Play a round's fixtures that were set aside"),
      endpoint("GET /queue", queue, "What is running, what waits, and for about how long", {.returns = "Queue"}),
      endpoint("GET /events", nullptr,
               "Server-sent events: series and queue when those change, and change on any change",
               {.workload = events, .returns = "text/event-stream"}),
  };
}

}  // namespace liga::web
