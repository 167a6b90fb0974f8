#include <nlohmann/json.hpp>

#include "liga/league/exports/json.hpp"
#include "liga/league/rounds/rounds.hpp"
#include "liga/league/rounds/schedules.hpp"
#include "liga/league/status/queue_status.hpp"
#include "paging.hpp"

namespace liga::web {
namespace {

Series round_numbered(const Call& call, const League& whole, std::int64_t number) {
  try {
    return league::round_numbered(call.database, whole.id, number);
  } catch (const UsageError& error) {
    throw Failure(error, 404);
  }
}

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
  return json_response(league::json_of(call.rater.table(call.database, {whole.id, chosen_series(call, whole)}),
                                       call.flag("chances") ? league::Chances::include : league::Chances::leave_out));
}

Response list_rounds(const Call& call) {
  const std::vector<Series> rounds = league::rounds_of(call.database, call.league().id);
  const Slice slice = chosen_slice(call);
  Json listed = Json::array();
  std::int64_t number = std::min(slice.before - 1, std::ssize(rounds));
  for (; number > 0 && std::ssize(listed) < slice.limit; --number)
    listed.push_back(league::json_of(rounds[number - 1]));
  return json_response({{"rounds", listed}, {"next", number > 0 ? Json(number + 1) : Json()}});
}

Response start_round(const Call& call) {
  const Json fields = call.fields();
  const Json friendly = fields.value("friendly", Json(false));
  if (!friendly.is_boolean()) throw UsageError("\"friendly\" must be true or false");
  const league::RoundOptions options{number_field(fields, "repeat"), text_field(fields, "seed"), friendly.get<bool>()};
  return json_response(league::json_of(league::start_round(call.database, call.league().id, options)));
}

template <auto kAct>
Response act_on_round(const Call& call) {
  const SeriesId round = round_numbered(call, call.league(), call.number_in_path("number")).id;
  kAct(call.database, round);
  return json_response(league::json_of(league::series_with(call.database, round)));
}

Response queue(const Call& call) {
  return json_response(league::queue_status(call.database, call.options.activity(), call.account));
}

}  // namespace

std::optional<SeriesId> chosen_series(const Call& call, const League& whole) {
  const auto round = call.number("round", 1, Setting::kNoLimit);
  if (round && call.flag("ladder")) throw UsageError(Message{"query.round_and_ladder"});
  if (round) return round_numbered(call, whole, *round).id;
  if (call.flag("ladder")) return league::present_series(call.database, whole.id, Series::Kind::ladder).id;
  return std::nullopt;
}

Slice chosen_slice(const Call& call) {
  return {call.number("limit", 1, 500).value_or(100),
          call.number("before", 1, Setting::kNoLimit).value_or(Setting::kNoLimit)};
}

std::vector<Route> league_routes() {
  using enum Route::Access;
  using enum Route::Lane;
  const std::string rounds = "/leagues/{league}/rounds";
  return {
      {"GET", "/leagues", "The leagues", anyone, reading, 200, "Leagues", "", {}, list_leagues},
      {"GET",
       "/leagues/{league}",
       "A league's settings and its next round",
       anyone,
       reading,
       200,
       "League",
       "",
       {},
       show_league},
      {"GET",
       "/leagues/{league}/standings",
       "The season's table, a round's or the ladder",
       anyone,
       reading,
       200,
       "Table",
       "",
       {"round", "ladder", "chances"},
       standings},
      {"GET", rounds, "The rounds, newest first", anyone, reading, 200, "Rounds", "", {"limit", "before"}, list_rounds},
      {"POST", rounds, "Start a round", organiser, writing, 202, "Round", "NewRound", {}, start_round},
      {"POST",
       rounds + "/{number}/cancel",
       "Stop a round that has not ended",
       organiser,
       writing,
       200,
       "Round",
       "",
       {},
       act_on_round<league::cancel_round>},
      {"POST",
       rounds + "/{number}/annul",
       "Take a round out of the season",
       organiser,
       writing,
       200,
       "Round",
       "",
       {},
       act_on_round<league::annul_round>},
      {"POST",
       rounds + "/{number}/restore",
       "Bring back a round that was annulled or cancelled",
       organiser,
       writing,
       200,
       "Round",
       "",
       {},
       act_on_round<league::restore_round>},
      {"POST",
       rounds + "/{number}/accept",
       "Count a round without its fixtures that were set aside",
       organiser,
       writing,
       200,
       "Round",
       "",
       {},
       act_on_round<league::count_incomplete_round>},
      {"POST",
       rounds + "/{number}/retry",
       "Play a round's fixtures that were set aside",
       organiser,
       writing,
       200,
       "Round",
       "",
       {},
       act_on_round<league::retry_set_aside>},
      {"GET",
       "/queue",
       "What is running, what waits, and for about how long",
       anyone,
       reading,
       200,
       "Queue",
       "",
       {},
       queue},
      {"GET",
       "/events",
       "Server-sent events, called series and queue as those change, and change as anything does",
       anyone,
       events,
       200,
       "text/event-stream",
       "",
       {},
       nullptr},
  };
}

}  // namespace liga::web
