#include "route.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "http/target.hpp"
#include "liga/core/spelling.hpp"
#include "liga/core/text.hpp"
#include "liga/league/matches/matches.hpp"
#include "liga/league/status/progress.hpp"

namespace liga::web {

Response json_response(const Json& body) { return {.body = dump(body) + '\n'}; }

Response failure(int status, std::string_view reason) {
  Response response = json_response({{"error", reason}});
  response.status = status;
  if (status == 401) response.headers.emplace("WWW-Authenticate", "Bearer");
  if (status == 429 || status == 503) response.headers.emplace("Retry-After", "5");
  return response;
}

League Call::league() const {
  auto found = league::find_league(database, parameters.at("league"));
  if (!found && !account && league::has_closed_league(database)) throw Failure(401, {"league.closed"});
  if (!found) throw Failure(404, no_such("league", parameters.at("league"), {}));
  if (!league::may_see(*found, account)) throw Failure(401, {"league.closed"});
  return std::move(*found);
}

StoredMatch Call::match() const {
  auto stored = league::find_match(database, MatchId{number_in_path("id")});
  if (!stored && !account && league::has_closed_league(database)) throw Failure(401, {"league.closed"});
  if (!stored) throw Failure(404, {"match.missing"});
  if (!league::may_see(league::league_with(database, league::series_with(database, stored->listed.series).league),
                       account))
    throw Failure(401, {"league.closed"});
  return std::move(*stored);
}

Submission Call::submission() const {
  auto found = account ? league::submission_for(database, *account, SubmissionId{number_in_path("id")}) : std::nullopt;
  if (!found) throw Failure(404, {"submission.unknown"});
  return std::move(*found);
}

std::int64_t Call::number_in_form(const std::string& name) const { return parse_integer(form.text(name)).value_or(0); }

std::int64_t Call::number_in_path(const std::string& name) const {
  return parse_integer(parameters.at(name)).value_or(0);
}

std::optional<std::string> Call::text(const std::string& name) const {
  const auto found = request.query.find(name);
  return found == request.query.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::int64_t> Call::number(const std::string& name, std::int64_t least, std::int64_t most) const {
  const auto typed = text(name);
  if (!typed) return std::nullopt;
  return std::get<std::int64_t>(Setting{.name = name, .least = least, .most = most}.parse(*typed));
}

bool Call::flag(const std::string& name) const {
  const std::string typed = text(name).value_or("0");
  if (typed == "0" || typed == "false") return false;
  if (typed.empty() || typed == "1" || typed == "true") return true;
  throw UsageError(Message{"query.not_flag", {{"name", name}}});
}

Json Call::fields() const {
  const std::string sent = read_all(request.body.source());
  if (trim(sent).empty()) return Json::object();
  Json body;
  try {
    body = parse_json(sent);
  } catch (const Error&) {
    throw UsageError("the body is not valid JSON");
  }
  if (!body.is_object()) throw UsageError("the body must be a JSON object");
  return body;
}

std::optional<std::string> text_field(const Json& fields, const char* name) {
  if (fields.value(name, Json()).is_null()) return std::nullopt;
  if (!fields.at(name).is_string()) throw UsageError(fmt::format("\"{}\" must be a string", name));
  return fields.at(name).get<std::string>();
}

std::string required_field(const Json& fields, const char* name) {
  auto text = text_field(fields, name);
  if (!text) throw UsageError(fmt::format("the body lacks \"{}\"", name));
  return std::move(*text);
}

std::optional<std::int64_t> number_field(const Json& fields, const char* name) {
  if (fields.value(name, Json()).is_null()) return std::nullopt;
  if (!fields.at(name).is_number_integer()) throw UsageError(fmt::format("\"{}\" must be a whole number", name));
  return fields.at(name).get<std::int64_t>();
}

std::string prefix_of(const Options& options) {
  std::string_view url = options.configuration.word("public_url");
  while (url.ends_with('/')) url.remove_suffix(1);
  return replace_all(escaped_link(url.substr(std::min(url.find('/', url.find("//") + 2), url.size()))), ";", "%3B");
}

const std::vector<Route>& all_routes() {
  static const std::vector<Route> all = [] {
    std::vector<Route> routes;
    for (const auto group : {account_routes, league_routes, submission_routes, match_routes}) {
      for (Route& route : group()) {
        route.path.insert(0, kApi);
        if (route.lane == Route::Lane::upload) route.largest_body = admission::kLargestUpload;
        routes.push_back(std::move(route));
      }
    }
    std::ranges::move(service_routes(), std::back_inserter(routes));
    for (Route& page : page_routes()) {
      // The site offers the API's downloads under the same paths.
      const auto twin = std::ranges::find(routes, std::string(kApi) + page.path, &Route::path);
      if (twin != routes.end() && twin->lane == Route::Lane::downloading) page.lane = Route::Lane::downloading;
      routes.push_back(std::move(page));
    }
    return routes;
  }();
  return all;
}

}  // namespace liga::web
