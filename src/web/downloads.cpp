#include "downloads.hpp"

#include "liga/league/log_access.hpp"
#include "liga/games/replay.hpp"

namespace liga::web {
namespace {

using league::StoredMatch;

StoredMatch with_log(const Call& call) {
  StoredMatch stored = call.match();
  if (stored.pruned) throw Failure(410, {"match.pruned"});
  return stored;
}

// A bot may practise against another version of itself, and then has both places.
std::size_t place_in(const Call& call, const StoredMatch& stored) {
  const auto named = call.number("bot", 0, std::ssize(stored.listed.seats) - 1);
  if (named &&
      league::may_see_private(store::entrant(call.database, stored.listed.seats[*named].entrant), call.account))
    return *named;
  if (const auto own = league::own_place(call.database, *call.account, stored.listed); own && !named) return *own;
  throw call.account->organises() ? Failure(400, {"match.which_bot"}) : Failure(403, {"match.not_owner"});
}

}  // namespace

Response submitted_file(const Call& call) {
  const admission::Upload upload = league::upload_of(call.database, call.submission());
  Response response{.type = "application/octet-stream", .body = upload.content};
  response.attach_as(upload.filename);
  return response;
}

Response match_log(const Call& call) {
  return {.type = "application/x-ndjson", .body = league::log_for(call.database, call.account, with_log(call))};
}

Response match_input(const Call& call) {
  const StoredMatch stored = with_log(call);
  const Match& match = stored.match;
  return {.type = "text/plain",
          .body = games::input_of(*games::named(match.game).rules(match.rules), match, place_in(call, stored),
                                  call.number("seat", 0, games::kMostSeats - 1))};
}

Response match_standard_error(const Call& call) {
  const StoredMatch stored = with_log(call);
  return {.type = "text/plain", .body = stored.match.standard_error[place_in(call, stored)]};
}

}  // namespace liga::web
