#include "api.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "liga/core/log.hpp"
#include "liga/core/text.hpp"

namespace liga::web {
namespace {

// Short enough for the daemon to stop within five seconds.
constexpr std::chrono::seconds kPatience{2};

std::optional<std::map<std::string, std::string>> parameters_in(const Route& route, const Request& request) {
  const std::vector<std::string_view> pattern = split(std::string_view(route.path).substr(1), '/');
  if (pattern.size() != request.path.size()) return std::nullopt;
  std::map<std::string, std::string> parameters;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    if (pattern[i].starts_with('{')) {
      parameters.emplace(pattern[i].substr(1, pattern[i].size() - 2), request.path[i]);
    } else if (pattern[i] != request.path[i]) {
      return std::nullopt;
    }
  }
  return parameters;
}

// Call while an exception is being handled. What the host says of itself goes to the log, and not to a stranger.
Response explain_failure() {
  try {
    throw;
  } catch (const Failure& error) {
    return failure(error.status, error.what());
  } catch (const league::TooMany& error) {
    Response response = failure(429, error.what());
    response.headers["Retry-After"] = std::to_string(std::max<std::int64_t>(error.retry_after.count(), 1));
    return response;
  } catch (const league::Forbidden& error) {
    return failure(403, error.what());
  } catch (const Refusal& error) {
    return failure(409, error.what());
  } catch (const UsageError& error) {
    return failure(400, error.what());
  } catch (const HostRefusal& error) {
    log::warning(error.what());
    return failure(503, "the league's database is busy or its disk is full; nothing was stored, so try again soon");
  } catch (const std::exception& error) {
    log::warning(error.what());
    return failure(500, "something went wrong on the league's machine; the organiser's log says what");
  }
}

std::optional<league::Account> account_for(league::Database& database, const Route& route, const Request& request) {
  auto account = request.token.empty() ? std::nullopt : league::authenticate(database, request.token);
  if (route.access == Route::Access::anyone) return account;
  if (!account)
    throw Failure(
        401, request.token.empty() ? "this needs the header Authorization: Bearer TOKEN" : "that token is not valid");
  if (route.access == Route::Access::organiser && !account->organises())
    throw Failure(403, "only an organiser may do this");
  return account;
}

}  // namespace

std::variant<Found, Response> find_route(const Request& request) {
  std::vector<std::string> allowed;
  for (const Route& route : all_routes()) {
    auto parameters = parameters_in(route, request);
    if (!parameters) continue;
    if (route.method == (request.method == "HEAD" ? "GET" : request.method))
      return Found{&route, std::move(*parameters)};
    allowed.push_back(route.method);
  }
  if (allowed.empty()) return failure(404, "there is nothing here; /api/v1/openapi.json lists what there is");
  Response response = failure(405, "this takes " + join(allowed, " or "));
  response.headers["Allow"] = join(allowed, ", ");
  return response;
}

Api::Connection Api::connect() {
  {
    const std::lock_guard lock(mutex_);
    if (!idle_.empty()) {
      Connection connection = std::move(idle_.back());
      idle_.pop_back();
      return connection;
    }
  }
  auto connection = std::make_unique<league::DataDirectory>(options_.data, league::DataDirectory::For::writing);
  connection->database().set_patience(kPatience);
  return connection;
}

std::optional<Response> Api::with_call(const Found& found, const Request& request,
                                       const std::function<std::optional<Response>(const Call&)>& act) {
  Connection connection;
  std::optional<Response> response;
  try {
    connection = connect();
    auto account = account_for(connection->database(), *found.route, request);
    response = act({request, found.parameters, connection->database(), options_, tallies_, std::move(account)});
  } catch (const std::exception&) {
    response = explain_failure();
  }
  const std::lock_guard lock(mutex_);
  if (connection) idle_.push_back(std::move(connection));
  return response;
}

std::optional<Response> Api::screen(const Found& found, const Request& request, std::shared_ptr<void>& arrival) {
  return with_call(found, request, [&](const Call& call) {
    const league::League league = call.league();
    if (request.length > admission::kLargestUpload)
      throw Failure(413, fmt::format("an upload may have at most {} MiB", admission::kLargestUpload / kMiB));
    std::int64_t others = 0;
    arrival = tallies_.note_upload(call.account->id, others);
    league::expect_room_for_upload(call.database, *call.account, league, others);
    return std::optional<Response>();
  });
}

Response Api::answer(const Found& found, const Request& request) {
  return *with_call(found, request, [&](const Call& call) {
    Response response = found.route->handle(call);
    if (response.status == 200) response.status = found.route->status;
    return std::optional(std::move(response));
  });
}

std::string Api::news() {
  std::string text;
  const auto tell = [&](const std::string& subject, const char* event, const Json& data) {
    std::string message = fmt::format("event: {}\ndata: {}\n\n", event, dump(data));
    if (told_[subject] != message) text += told_[subject] = std::move(message);
  };
  try {
    if (!watcher_) watcher_ = connect();
    league::Database& database = watcher_->database();
    const std::int64_t version = database.data_version();
    if (version == version_seen_) return text;
    const store::Transaction snapshot(database, store::Transaction::For::reading);
    for (const league::League& each : store::leagues(database)) {
      for (const auto kind :
           {league::Series::Kind::round, league::Series::Kind::ladder, league::Series::Kind::practice}) {
        for (const league::Series& series : store::series_of(database, each.id, kind)) {
          tell(std::to_string(number_of(series.id)), "series",
               {{"league", each.name},
                {"kind", name_of(kind)},
                {"number", series.number},
                {"status", name_of(series.status)},
                {"played", series.played},
                {"fixtures", series.planned}});
        }
      }
    }
    const league::Backlog left = league::backlog(database);
    tell("queue", "queue",
         {{"paused", league::is_paused(database)},
          {"submissions_waiting", left.submissions},
          {"fixtures_waiting", left.fixtures}});
    version_seen_ = version;
  } catch (const std::exception& error) {
    log::debug(error.what());
  }
  return text;
}

}  // namespace liga::web
