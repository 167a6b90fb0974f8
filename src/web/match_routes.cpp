#include <nlohmann/json.hpp>

#include <algorithm>

#include "liga/games/replay.hpp"
#include "liga/league/json.hpp"
#include "paging.hpp"

namespace liga::web {
namespace {

using league::StoredMatch;

Response list(const Call& call) {
  const league::League whole = call.league();
  const Page page = chosen_page(call);
  store::MatchFilter filter{.league = whole.id,
                            .series = chosen_series(call, whole),
                            .only_faults = call.flag("faults"),
                            .order = store::MatchFilter::Order::newest_first,
                            .after = MatchId{page.before},
                            .most = page.limit + 1};
  if (const auto name = call.text("entrant")) filter.entrant = league::entrant_named(call.database, whole.id, *name).id;
  const std::vector<league::Listed> found = store::list_matches(call.database, filter);
  Json listed = Json::array();
  for (std::int64_t i = 0; i < std::min(page.limit, std::ssize(found)); ++i)
    listed.push_back(league::json_of(found[i]));
  return json_response({{"matches", listed}, {"next", found.size() > listed.size() ? listed.back().at("id") : Json()}});
}

StoredMatch chosen(const Call& call) {
  auto stored = league::find_match(call.database, MatchId{call.number_in_path("id")});
  if (!stored) throw Failure(404, "there is no such match");
  return std::move(*stored);
}

StoredMatch with_log(const Call& call) {
  StoredMatch stored = chosen(call);
  if (stored.pruned) throw Failure(410, "this match's log has been pruned; its result is still listed");
  return stored;
}

// One's own, or for an organiser the one that `bot` names.
std::size_t place_in(const Call& call, const StoredMatch& stored) {
  const auto named = call.number("bot", 0, std::ssize(stored.listed.seats) - 1);
  const auto own = league::own_place(call.database, *call.account, stored.listed);
  if (named && call.account->organises()) return *named;
  if (own && named.value_or(*own) == static_cast<std::int64_t>(*own)) return *own;
  throw call.account->organises() ? Failure(400, "say which bot, with ?bot=0 or ?bot=1")
                                  : Failure(403, "this is only for the bot's owner");
}

Response show(const Call& call) { return json_response(league::json_of(chosen(call).listed)); }

Response log(const Call& call) {
  return {.type = "application/x-ndjson", .body = league::log_for(call.database, call.account, with_log(call))};
}

Response input(const Call& call) {
  const StoredMatch stored = with_log(call);
  const Match& match = stored.match;
  return {.type = "text/plain",
          .body = games::input_of(*games::named(match.game).rules(match.rules), match, place_in(call, stored))};
}

Response standard_error(const Call& call) {
  const StoredMatch stored = with_log(call);
  return {.type = "text/plain", .body = stored.match.standard_error[place_in(call, stored)]};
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
       list},
      {"GET", "/matches/{id}", "A match's result", anyone, reading, 200, "Match", "", {}, show},
      {"GET",
       "/matches/{id}/log",
       "A match's log, or one's own view of it while the league keeps it back",
       anyone,
       reading,
       200,
       "application/x-ndjson",
       "",
       {},
       log},
      {"GET",
       "/matches/{id}/input",
       "The exact bytes that one's own bot was sent",
       account,
       reading,
       200,
       "text/plain",
       "",
       {"bot"},
       input},
      {"GET",
       "/matches/{id}/stderr",
       "What one's own bot wrote to standard error",
       account,
       reading,
       200,
       "text/plain",
       "",
       {"bot"},
       standard_error},
  };
}

}  // namespace liga::web
