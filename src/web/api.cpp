#include "api.hpp"

#include <nlohmann/json.hpp>

#include "api/known_names.hpp"
#include "http/target.hpp"
#include "liga/core/log.hpp"
#include "liga/core/text.hpp"
#include "pages/page.hpp"
#include "pages/visit.hpp"
#include "pages/words.hpp"

namespace liga::web {
namespace {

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
  } catch (const BodyBudget::Spent& error) {
    return {error, error.direction == BodyBudget::Direction::upload ? 429 : 503};
  } catch (const league::QuotaExceeded& error) {
    return {error, 429, std::max<std::int64_t>(error.retry_after.count(), 1)};
  } catch (const league::Forbidden& error) {
    return {error, 403};
  } catch (const Refusal& error) {
    return {error, 409};
  } catch (const UsageError& error) {
    return {error, 400};
  } catch (const LastingHostError& error) {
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

// A browser's cookie is no use to the API, so no other site can make it call that. The events take one, since they
// change nothing and a page cannot send a token for them.
void identify(Call& call, const Route& route) {
  const std::string_view token = call.request.token();
  if (route.page == nullptr && (route.lane != Route::Lane::events || !token.empty())) {
    if (!token.empty()) call.account = league::authenticate(call.database, token);
    return;
  }
  call.locale = locale_of(call.request);
  call.secret = cookie(call.request, kSessionCookie);
  if (!call.secret.empty()) call.account = league::authenticate(call.database, call.secret, TokenFor::session);
  if (call.account) return;
  const std::string_view known = cookie(call.request, kVisitorCookie);
  call.secret = from_hex(known) ? std::string(known) : Key::random().hex();
}

Subscription subscription_of(const Call& call) {
  if (!call.account) return {};
  if (call.request.token().empty()) return {call.secret, TokenFor::session};
  return {std::string(call.request.token()), TokenFor::script};
}

// A proxy gives itself away by a forwarding header, or by asking for the public host.
bool is_from_this_machine(const Call& call) {
  const std::string public_host = host_in(call.options.configuration.word("public_url"));
  return call.request.from_loopback && !call.request.forwarded() &&
         (public_host.empty() || public_host != ascii_lower(call.request.header("host")));
}

void expect_access(const Call& call, const Route& route) {
  if (route.access == Route::Access::anyone) return;
  if (route.access == Route::Access::loopback_or_organiser) {
    if (is_from_this_machine(call) || (call.account && call.account->organises())) return;
    throw Failure(call.account ? 403 : 401, {"metrics.private"});
  }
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

Failure body_too_large(const Route& route) {
  if (route.lane == Route::Lane::upload)
    return {413, Message{"upload.too_large", {{"most", std::int64_t{admission::kLargestUpload / kMiB}}}}};
  return {413, Message{route.page == nullptr ? "body.too_large" : "form.too_large",
                       {{"most", static_cast<std::int64_t>(route.largest_body / kKiB)}}}};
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
  auto connection =
      std::make_unique<league::DataDirectory>(options_.data, options_.games, league::DataDirectory::For::writing);
  connection->set_busy_timeout(kPatience);
  return connection;
}

std::optional<Response> Api::with_call(const Found& found, const Request& request,
                                       const std::function<std::optional<Response>(Call&)>& act) {
  const Route& route = *found.route;
  Connection connection;
  std::optional<Response> response;
  try {
    connection = connect();
    Call call{request,     found.parameters, connection->database(), options_, metrics_, budget_, guesses_, rater_,
              live_games_, once_only_};
    try {
      identify(call, route);
      expect_access(call, route);
      call.is_allowed = true;
      if (route.page == nullptr) expect_known_parameters(route, call);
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
  if (response) hold(request, *response);
  const std::lock_guard lock(mutex_);
  if (connection) idle_.push_back(std::move(connection));
  return response;
}

// The answer to a request that has changed something is always sent, as it may show a new password that is kept
// nowhere.
void Api::hold(const Request& request, Response& response) {
  if (request.method == "POST" && response.status < 400) return;
  try {
    budget_.hold(response);
  } catch (const std::exception&) {
    const Failure error = present_failure();
    response = failure(error.status, error.text(locale_of(request)));
  }
}

std::optional<Response> Api::screen(const Found& found, Request& request, Arrival& arrival) {
  return with_call(found, request, [&](const Call& call) {
    const Route& route = *found.route;
    const bool is_upload = route.lane == Route::Lane::upload;
    if (is_upload) (void)call.league();
    const std::uint64_t most = request.length.value_or(route.largest_body);
    if (most > route.largest_body) throw body_too_large(route);
    if (is_upload && (route.page == nullptr || most > kLargestPaste)) {
      std::int64_t others = 0;
      arrival.upload = metrics_.note_upload(call.account->id, others);
      league::expect_room_for_upload(call.database, *call.account, call.league(), others);
    }
    // All the room is taken now, so that uploads which fit are not refused halfway for the sake of those which do not.
    arrival.share = std::make_unique<BodyBudget::Share>(budget_, BodyBudget::Direction::upload);
    arrival.share->make_room(request.body, request.length.value_or(0));
    return std::optional<Response>();
  });
}

std::optional<Failure> Api::receive(const Found& found, Request& request, Arrival& arrival, std::string_view piece) {
  try {
    // A body in chunks has no length to go by, so once it is large it takes the most that it could need.
    const std::uint64_t size = request.body.size() + piece.size();
    arrival.share->make_room(
        request.body, request.length.value_or(size > BodyBudget::kLargestInMemory ? found.route->largest_body : size));
    request.body.append(piece);
    return std::nullopt;
  } catch (const std::exception&) {
    return present_failure();
  }
}

Response Api::refuse(const Found& found, const Request& request, const Failure& reason) {
  return *with_call(found, request, [&](const Call&) -> std::optional<Response> { throw Failure(reason); });
}

Answer Api::answer(const Found& found, const Request& request) {
  const Route& route = *found.route;
  Answer other;
  auto response = with_call(found, request, [&](Call& call) -> std::optional<Response> {
    if (route.page == nullptr) {
      expect_known_fields(route, call);
    } else if (route.method == "POST") {
      call.form = Form::parse(request.header("content-type"), request.body,
                              route.lane == Route::Lane::upload ? Form::Files::leave_in_body : Form::Files::load);
      expect_own_form(call);
    }
    if (route.lane == Route::Lane::events) {
      other = subscription_of(call);
      return std::nullopt;
    }
    try {
      Response given = route.handle(call);
      if (given.status == 200) given.status = route.status;
      return given;
    } catch (const Postponement& postponement) {
      other = postponement;
      return std::nullopt;
    }
  });
  if (response) return std::move(*response);
  return other;
}

}  // namespace liga::web
