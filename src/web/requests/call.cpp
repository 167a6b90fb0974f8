#include "requests/call.hpp"

#include "liga/core/spelling.hpp"
#include "liga/core/text.hpp"
#include "liga/league/matches/matches.hpp"
#include "liga/league/rounds/rounds.hpp"
#include "liga/league/status/progress.hpp"

namespace liga::web {

// A league that is hidden gets the same answer as one that is missing, so that the names of closed leagues stay secret.
// A visitor is told to sign in.
League Call::league() const {
  auto found = league::find_league(database, parameters.at("league"));
  if (found && league::may_see(*found, account)) return std::move(*found);
  if (!account && league::has_closed_league(database)) throw HttpError(401, {"league.closed"});
  throw HttpError(404, no_such("league", parameters.at("league"), {}));
}

StoredMatch Call::match() const {
  auto stored = league::find_match(database, MatchId{number_in_path("id")});
  if (stored &&
      league::may_see(league::league_by_id(database, league::series_by_id(database, stored->listed.series).league),
                      account))
    return std::move(*stored);
  if (!account && league::has_closed_league(database)) throw HttpError(401, {"league.closed"});
  throw HttpError(404, {"match.missing"});
}

Submission Call::submission() const {
  auto found = account ? league::submission_for(database, *account, SubmissionId{number_in_path("id")}) : std::nullopt;
  if (!found) throw HttpError(404, {"submission.unknown"});
  return std::move(*found);
}

Entrant Call::entrant(const League& owner, std::int64_t id) const {
  for (Entrant& each : league::entrants_in(database, owner.id)) {
    if (number_of(each.id) == id) return std::move(each);
  }
  throw HttpError(404, {"page.no_entrant"});
}

Series Call::round(const League& owner, std::int64_t number) const {
  try {
    return league::round_numbered(database, owner.id, number);
  } catch (const UsageError& error) {
    throw HttpError(error, 404);
  }
}

league::Calendar Call::calendar(const Settings& settings) const { return league::calendar_of(database, settings); }

bool Call::is_secure() const {
  if (request.header("x-forwarded-proto") == "https") return true;
  // A browser on the server itself may bypass the proxy, and then uses plain HTTP.
  return request.forwarded() && configured("public_url").starts_with("https://");
}

std::int64_t Call::number_in_form(const std::string& name) const { return parse_integer(form.text(name)).value_or(0); }

std::int64_t Call::number_in_path(const std::string& name) const {
  return parse_integer(parameters.at(name)).value_or(0);
}

std::optional<std::string> Call::query(const std::string& name) const {
  const auto found = request.query.find(name);
  return found == request.query.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::int64_t> Call::query_number(const std::string& name, std::int64_t least, std::int64_t most) const {
  const auto typed = query(name);
  if (!typed) return std::nullopt;
  return std::get<std::int64_t>(Setting{.name = name, .least = least, .most = most}.parse(*typed));
}

bool Call::query_flag(const std::string& name) const {
  const std::string typed = query(name).value_or("0");
  if (typed == "0" || typed == "false") return false;
  if (typed.empty() || typed == "1" || typed == "true") return true;
  throw UsageError(Message{"query.not_flag", {{"name", name}}});
}

std::optional<SeriesId> Call::query_series(const League& owner) const {
  const auto number = query_number("round");
  if (number && query_flag("ladder")) throw UsageError(Message{"query.round_and_ladder"});
  if (number) return round(owner, *number).id;
  if (query_flag("ladder")) return league::present_series(database, owner.id, Series::Kind::ladder).id;
  return std::nullopt;
}

}  // namespace liga::web
