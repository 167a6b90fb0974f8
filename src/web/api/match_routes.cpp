#include <nlohmann/json.hpp>

#include <algorithm>

#include "api/api_routes.hpp"
#include "liga/league/exports/json.hpp"
#include "liga/league/matches/log_access.hpp"
#include "requests/downloads.hpp"
#include "requests/json_body.hpp"

namespace liga::web {
namespace {

Response list_matches(const Call& call) {
  const League whole = call.league();
  const ListWindow window(call);
  MatchFilter filter{.league = whole.id,
                     .series = call.query_series(whole),
                     .only_faults = call.query_flag("faults"),
                     .order = MatchFilter::Order::newest_first,
                     .after = MatchId{window.before},
                     .most = window.limit + 1};
  if (const auto name = call.query("entrant"))
    filter.entrant = league::entrant_named(call.database, whole.id, *name).id;
  const std::vector<ListedMatch> found = league::list_matches(call.database, filter);
  Json listed = Json::array();
  for (std::int64_t i = 0; i < std::min(window.limit, std::ssize(found)); ++i)
    listed.push_back(league::json_of(league::result_for(call.database, call.account, found[i]), call.locale));
  const Json next = found.size() > listed.size() ? listed.back().at("id") : Json();
  return json_response({{"matches", std::move(listed)}, {"next", next}});
}

Response show_match(const Call& call) {
  return json_response(
      league::json_of(league::result_for(call.database, call.account, call.match().listed), call.locale));
}

}  // namespace

std::vector<Route> match_routes() {
  using enum league::Right;
  using enum Route::Workload;
  return {
      endpoint("GET /leagues/{league}/matches", list_matches, "The matches, newest first",
               {.returns = "Matches", .query = {"round", "ladder", "entrant", "faults", "limit", "before"}}),
      endpoint("GET /matches/{id}", show_match, "A match's result", {.returns = "Match"}),
      endpoint("GET /matches/{id}/log", match_log,
               "A match's log, or one's own view of it while the league keeps it private",
               {.workload = downloading, .returns = "application/x-ndjson"}),
      endpoint("GET /matches/{id}/input", match_input, "The exact bytes that one's own bot was sent",
               {.right = use_account, .workload = downloading, .returns = "text/plain", .query = {"bot", "seat"}}),
      endpoint("GET /matches/{id}/stderr", match_standard_error, "What one's own bot wrote to standard error",
               {.right = use_account, .workload = downloading, .returns = "text/plain", .query = {"bot"}}),
  };
}

}  // namespace liga::web
