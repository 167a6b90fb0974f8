#include "api.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "liga/core/log.hpp"
#include "liga/core/text.hpp"
#include "pages/page.hpp"
#include "pages/visit.hpp"
#include "pages/words.hpp"

namespace liga::web {
namespace {

// Short enough for the daemon to stop within five seconds.
constexpr std::chrono::seconds kPatience{2};
// A form up to this size is read even if it will be refused, so that what was pasted can be given back.
constexpr std::uint64_t kLargestPaste = kMiB;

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

Response no_such_page(const Call& /*call*/) { throw Failure(404, {"page.missing"}); }

// Call while an exception is being handled. What the host says of itself goes to the log, and not to a stranger.
Failure present_failure() {
  try {
    throw;
  } catch (const Failure& error) {
    return error;
  } catch (const league::TooMany& error) {
    return {error, 429, std::max<std::int64_t>(error.retry_after.count(), 1)};
  } catch (const league::Forbidden& error) {
    return {error, 403};
  } catch (const Refusal& error) {
    return {error, 409};
  } catch (const UsageError& error) {
    return {error, 400};
  } catch (const HostRefusal& error) {
    log::warning(error.what());
    return {503, Message{"host.busy"}};
  } catch (const std::exception& error) {
    log::warning(error.what());
    return {500, Message{"host.failed"}};
  }
}

Response for_script(const Failure& error) {
  Response response = failure(error.status, error.what());
  if (error.retry_seconds > 0) response.headers.find("Retry-After")->second = std::to_string(error.retry_seconds);
  return response;
}

// A form that is refused comes back with the reason, and with what was typed in it.
Response for_browser(Call& call, const Route& route, const Failure& error) {
  const std::string reason = sentence_of(error, call.locale);
  if (route.method == "POST" && call.is_allowed) {
    try {
      call.problem = reason;
      Response response = route.page(call);
      // 401 would promise a challenge that a browser can answer.
      response.status = error.status == 401 ? 403 : error.status;
      return response;
    } catch (const Error&) {
      call.problem.clear();
    }
  }
  return show_failure(call, error.status, reason);
}

// A browser's cookie is no use to the API, so no other site can make it call that.
void identify(Call& call, const Route& route) {
  if (route.page == nullptr) {
    if (!call.request.token().empty()) call.account = league::authenticate(call.database, call.request.token());
    return;
  }
  call.locale = locale_of(call.request);
  call.secret = cookie(call.request, kSessionCookie);
  if (!call.secret.empty()) call.account = league::authenticate(call.database, call.secret, league::TokenFor::session);
  if (call.account) return;
  const std::string_view known = cookie(call.request, kVisitorCookie);
  call.secret = from_hex(known) ? std::string(known) : Key::random().hex();
}

void expect_access(const Call& call, const Route& route) {
  if (route.access == Route::Access::anyone) return;
  if (!call.account) throw Failure(401, {call.request.token().empty() ? "token.needed" : "token.wrong"});
  if (route.access == Route::Access::organiser && !call.account->organises())
    throw Failure(403, {"page.organiser_only"});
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
  if (!allowed.empty()) {
    Response response = failure(405, "this takes " + join(allowed, " or "));
    response.headers.emplace("Allow", join(allowed, ", "));
    return response;
  }
  static const Route missing{.method = "GET", .path = "/{missing}", .handle = no_such_page, .page = no_such_page};
  if (request.path.empty() || request.path.front() != "api") return Found{&missing};
  return failure(404, "there is nothing here; /api/v1/openapi.json lists what there is");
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
                                       const std::function<std::optional<Response>(Call&)>& act) {
  const Route& route = *found.route;
  Connection connection;
  std::optional<Response> response;
  try {
    connection = connect();
    Call call{request, found.parameters, connection->database(), options_, tallies_, rater_, live_games_};
    try {
      identify(call, route);
      expect_access(call, route);
      call.is_allowed = true;
      response = act(call);
    } catch (const std::exception&) {
      if (route.page == nullptr) throw;
      response = for_browser(call, route, present_failure());
    }
  } catch (const std::exception&) {
    const Failure error = present_failure();
    // With no database there is no frame to put it in.
    response = route.page == nullptr ? for_script(error)
                                     : Response{error.status, "text/plain", sentence_of(error, locale_of(request))};
  }
  const std::lock_guard lock(mutex_);
  if (connection) idle_.push_back(std::move(connection));
  return response;
}

std::optional<Response> Api::screen(const Found& found, const Request& request, std::shared_ptr<void>& arrival) {
  return with_call(found, request, [&](const Call& call) {
    const Route& route = *found.route;
    const bool is_upload = route.lane == Route::Lane::upload;
    if (is_upload) (void)call.league();
    if (request.length > route.largest_body) {
      if (is_upload) {
        throw Failure(413, Message{"upload.too_large", {{"most", std::int64_t{admission::kLargestUpload / kMiB}}}});
      }
      throw Failure(413, Message{route.page == nullptr ? "body.too_large" : "form.too_large",
                                 {{"most", static_cast<std::int64_t>(route.largest_body / kKiB)}}});
    }
    if (is_upload && (route.page == nullptr || request.length > kLargestPaste)) {
      std::int64_t others = 0;
      arrival = tallies_.note_upload(call.account->id, others);
      league::expect_room_for_upload(call.database, *call.account, call.league(), others);
    }
    return std::optional<Response>();
  });
}

Response Api::refuse(const Found& found, const Request& request, const Failure& reason) {
  return *with_call(found, request, [&](const Call&) -> std::optional<Response> { throw Failure(reason); });
}

Response Api::answer(const Found& found, const Request& request) {
  return *with_call(found, request, [&](Call& call) {
    const Route& route = *found.route;
    if (route.page != nullptr && route.method == "POST") {
      call.form = Form::parse(request.header("content-type"), request.body);
      expect_own_form(call);
    }
    Response response = route.handle(call);
    if (response.status == 200) response.status = route.status;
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
    const league::Activity activity = options_.activity();
    Json running = Json::array();
    for (const league::Activity::Running& each : activity.running)
      running.push_back({number_of(each.series), each.number});
    // Only its digest is told, since it may name a closed league's fixtures and the host's files.
    const std::string state = fmt::format("{} {} {} {}", start_.hex(), version, dump(running), activity.trouble);
    tell("change", "change", {{"edition", Digest::of(state).hex().substr(0, 12)}});
    if (version == version_seen_) return text;

    const store::Transaction snapshot(database, store::Transaction::For::reading);
    for (const league::League& each : league::all_leagues(database)) {
      if (!league::may_see(each, std::nullopt)) continue;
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
