#include <nlohmann/json.hpp>

#include <algorithm>

#include "downloads.hpp"
#include "liga/league/exports/json.hpp"
#include "liga/league/matches/log_access.hpp"
#include "paging.hpp"

namespace liga::web {
namespace {

Response list_matches(const Call& call) {
  const League whole = call.league();
  const Slice slice = chosen_slice(call);
  MatchFilter filter{.league = whole.id,
                     .series = chosen_series(call, whole),
                     .only_faults = call.flag("faults"),
                     .order = MatchFilter::Order::newest_first,
                     .after = MatchId{slice.before},
                     .most = slice.limit + 1};
  if (const auto name = call.text("entrant")) filter.entrant = league::entrant_named(call.database, whole.id, *name).id;
  const std::vector<ListedMatch> found = league::list_matches(call.database, filter);
  Json listed = Json::array();
  for (std::int64_t i = 0; i < std::min(slice.limit, std::ssize(found)); ++i)
    listed.push_back(league::json_of(league::result_for(call.database, call.account, found[i])));
  return json_response({{"matches", listed}, {"next", found.size() > listed.size() ? listed.back().at("id") : Json()}});
}

Response show_match(const Call& call) {
  return json_response(league::json_of(league::result_for(call.database, call.account, call.match().listed)));
}

}  // namespace

std::vector<Route> match_routes() {
  using enum Route::Access;
  using enum Route::Lane;
  return {
      {"GET",
       "/leagues/{league}/matches",
       "The matches, newest first",
       anyone,
       reading,
       200,
       "Matches",
       "",
       {"round", "ladder", "entrant", "faults", "limit", "before"},
       list_matches},
      {"GET", "/matches/{id}", "A match's result", anyone, reading, 200, "Match", "", {}, show_match},
      {"GET",
       "/matches/{id}/log",
       "A match's log, or one's own view of it while the league keeps it back",
       anyone,
       downloading,
       200,
       "application/x-ndjson",
       "",
       {},
       match_log},
      {"GET",
       "/matches/{id}/input",
       "The exact bytes that one's own bot was sent",
       account,
       downloading,
       200,
       "text/plain",
       "",
       {"bot", "seat"},
       match_input},
      {"GET",
       "/matches/{id}/stderr",
       "What one's own bot wrote to standard error",
       account,
       downloading,
       200,
       "text/plain",
       "",
       {"bot"},
       match_standard_error},
  };
}

}  // namespace liga::web
