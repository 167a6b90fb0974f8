#include "server/request_handler.hpp"

#include "api/api_routes.hpp"
#include "liga/core/log.hpp"
#include "liga/league/leagues/history.hpp"
#include "pages/common/editions.hpp"
#include "pages/common/forms.hpp"
#include "pages/common/page.hpp"
#include "pages/common/words.hpp"
#include "requests/access.hpp"
#include "requests/cookies.hpp"
#include "requests/json_body.hpp"

namespace liga::web {
namespace {

// An upload form up to this size is read even if the quota will refuse it, so that the pasted code can be shown again.
constexpr std::uint64_t kLargestPaste = kMiB;

// Gives a status to the exception that is being handled, so it must be called in a catch block. The details of a host's
// failure go to the log, and never to the client.
HttpError current_http_error() {
  try {
    throw;
  } catch (const HttpError& error) {
    return error;
  } catch (const BodyBudget::Exhausted& error) {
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

Response error_for_script(const Request& request, const HttpError& error) {
  Response response = json_error(request, error);
  if (error.retry_seconds > 0) response.headers.find("Retry-After")->second = std::to_string(error.retry_seconds);
  return response;
}

// A refused form is shown again, with the reason and with what was typed. Any other error gets the error page.
Response error_for_browser(Call& call, const Route& route, const HttpError& error) {
  const std::string reason = as_sentence(error, call.locale);
  if (route.method == "POST" && call.is_allowed) {
    try {
      call.form_error = reason;
      call.is_question = error.status == kUnconfirmed;
      Response response = route.show(call);
      // A 401 must come with an authentication challenge, and the pages have none.
      response.status = error.status == 401 ? 403 : error.status;
      return response;
    } catch (const Error&) {
      call.form_error.clear();
    }
  }
  // The page does not show what was typed, so the script must not take the form for answered.
  call.form = {};
  return error_page(call, error.status, reason);
}

Subscription subscription_of(const Call& call) {
  Subscription subscription{.audience = league::audience_of(call.database, call.account)};
  if (!call.account) return subscription;
  const bool is_script = !call.request.token().empty();
  subscription.token = is_script ? call.request.token() : call.secret;
  subscription.kind = is_script ? TokenFor::script : TokenFor::session;
  return subscription;
}

}  // namespace

HttpError body_too_large(const Route& route) {
  if (route.takes_file())
    return {413, Message{"upload.too_large", {{"most", std::int64_t{admission::kLargestUpload / kMiB}}}}};
  return {413, Message{!route.is_page() ? "body.too_large" : "form.too_large",
                       {{"most", static_cast<std::int64_t>(route.largest_body / kKiB)}}}};
}

RequestHandler::DatabaseHandle RequestHandler::borrow_database() {
  {
    const std::lock_guard lock(mutex_);
    if (!idle_databases_.empty()) {
      DatabaseHandle handle = std::move(idle_databases_.back());
      idle_databases_.pop_back();
      return handle;
    }
  }
  auto handle =
      std::make_unique<league::DataDirectory>(options_.data, options_.games, league::DataDirectory::For::writing);
  handle->set_busy_timeout(kDatabaseWait);
  return handle;
}

Call RequestHandler::call_for(const Request& request, league::Database& database) {
  return {request, {}, database, options_, metrics_, budget_, guesses_, rater_, live_games_, slips_};
}

std::optional<Response> RequestHandler::with_call(const RouteMatch& match, const Request& request,
                                                  const std::function<std::optional<Response>(Call&)>& act) {
  const Route& route = *match.route;
  DatabaseHandle handle;
  std::optional<Response> response;
  try {
    handle = borrow_database();
    Call call = call_for(request, handle->database());
    call.parameters = match.parameters;
    try {
      identify(call, route);
      league::act_as(call.database, call.account);
      if (route.is_page()) call.edition = edition_for(call);
      expect_access(call, route);
      call.is_allowed = true;
      if (!route.is_page()) expect_known_parameters(route, call);
      response = act(call);
    } catch (const std::exception&) {
      if (!route.is_page()) throw;
      response = error_for_browser(call, route, current_http_error());
    }
  } catch (const std::exception&) {
    const HttpError error = current_http_error();
    // The site's frame needs the database, so a browser gets plain text.
    response = !route.is_page() ? error_for_script(request, error)
                                : Response{error.status, "text/plain", as_sentence(error, locale_of(request))};
  }
  if (response) reserve_for(request, *response);
  const std::lock_guard lock(mutex_);
  if (handle) idle_databases_.push_back(std::move(handle));
  return response;
}

// The response to a request that has changed something is always sent, as it may show a secret that is stored nowhere.
void RequestHandler::reserve_for(const Request& request, Response& response) {
  if (request.method == "POST" && response.status < 400) return;
  try {
    budget_.reserve_for(response);
  } catch (const std::exception&) {
    const HttpError error = current_http_error();
    response = json_error(request, error);
  }
}

// An account's uploads in progress share one object, so the number of its owners is their number.
std::int64_t RequestHandler::count_upload(AccountId account, IncomingBody& incoming) {
  const std::lock_guard lock(mutex_);
  incoming.upload = uploads_[account].lock();
  if (!incoming.upload) uploads_[account] = incoming.upload = std::make_shared<AccountId>(account);
  return incoming.upload.use_count() - 1;
}

std::optional<Response> RequestHandler::accept_body(const RouteMatch& match, Request& request, IncomingBody& incoming) {
  return with_call(match, request, [&](const Call& call) {
    const Route& route = *match.route;
    const bool is_upload = route.workload == Route::Workload::upload;
    if (is_upload) (void)call.league();
    const std::uint64_t most = request.length.value_or(route.largest_body);
    if (most > route.largest_body) throw body_too_large(route);
    if (is_upload && (!route.is_page() || most > kLargestPaste)) {
      const std::int64_t others = count_upload(call.account->id, incoming);
      league::expect_room_for_upload(call.database, *call.account, call.league(), others);
    }
    // Room for the whole body is reserved now, so that an accepted upload is never refused halfway.
    incoming.reservation = std::make_unique<BodyBudget::Reservation>(budget_, BodyBudget::Direction::upload);
    incoming.reservation->make_room(request.body, request.length.value_or(0));
    return std::optional<Response>();
  });
}

std::optional<HttpError> RequestHandler::append_body(const RouteMatch& match, Request& request, IncomingBody& incoming,
                                                     std::string_view piece) {
  try {
    // A chunked body declares no length, so once it is large it reserves the route's whole limit.
    const std::uint64_t size = request.body.size() + piece.size();
    incoming.reservation->make_room(
        request.body, request.length.value_or(size > BodyBudget::kLargestInMemory ? match.route->largest_body : size));
    request.body.append(piece);
    return std::nullopt;
  } catch (const std::exception&) {
    return current_http_error();
  }
}

Response RequestHandler::refuse(const RouteMatch& match, const Request& request, const HttpError& reason) {
  return *with_call(match, request, [&](const Call&) -> std::optional<Response> { throw HttpError(reason); });
}

void RequestHandler::set_editions(std::map<league::Audience, std::string> editions) {
  const std::lock_guard lock(mutex_);
  editions_ = std::move(editions);
}

std::string RequestHandler::edition_for(const Call& call) {
  const league::Audience audience = league::audience_of(call.database, call.account);
  const std::lock_guard lock(mutex_);
  return editions_[audience];
}

HandlerResult RequestHandler::run_handler(const RouteMatch& match, const Request& request,
                                          const std::function<Response(Call&)>& handle) {
  Postponement postponed{};
  auto response = with_call(match, request, [&](Call& call) -> std::optional<Response> {
    try {
      return handle(call);
    } catch (const Postponement& postponement) {
      postponed = postponement;
      return std::nullopt;
    }
  });
  return response ? HandlerResult(std::move(*response)) : postponed;
}

Response RequestHandler::act_on_form(Call& call, const Route& route) {
  expect_genuine_form(call);
  std::unique_lock editing(editing_, std::defer_lock);
  if (call.account && is_edit(call.form)) {
    editing.lock();
    expect_no_conflict(call.form, route.show(call).body);
  }
  Response response = route.handle(call);
  response.has_acted = true;
  if (from_hex(call.form.text("once"))) set_cookie(call, response, kActedCookie, call.form.text("once"));
  return response;
}

// A form is read before its sender's access is checked, since its first sending may have ended the session.
HandlerResult RequestHandler::answer_form(const RouteMatch& match, const Request& request) {
  const Route& route = *match.route;
  try {
    const Form form = Form::parse(request.header("content-type"), request.body,
                                  route.takes_file() ? Form::Files::leave_in_body : Form::Files::load);
    return answered_forms_.answer(request, form, [&] {
      return run_handler(match, request, [&](Call& call) {
        call.form = form;
        return act_on_form(call, route);
      });
    });
  } catch (const std::exception&) {
    return refuse(match, request, current_http_error());
  }
}

HandlerResult RequestHandler::answer(const RouteMatch& match, const Request& request) {
  const Route& route = *match.route;
  if (route.is_page() && route.method == "POST") return answer_form(match, request);
  if (route.workload == Route::Workload::events) {
    Subscription subscription;
    auto refusal = with_call(match, request, [&](const Call& call) {
      expect_known_fields(route, call);
      subscription = subscription_of(call);
      return std::optional<Response>();
    });
    return refusal ? HandlerResult(std::move(*refusal)) : subscription;
  }
  return run_handler(match, request, [&](const Call& call) {
    if (route.is_page()) return is_up_to_date(call) ? Response{204, "text/plain"} : route.handle(call);
    expect_known_fields(route, call);
    Response given = route.handle(call);
    if (given.status == 200) given.status = route.status;
    return given;
  });
}

}  // namespace liga::web
