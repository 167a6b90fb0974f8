#include "requests/access.hpp"

#include "http/url.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "liga/league/accounts/guesses.hpp"
#include "requests/cookies.hpp"

namespace liga::web {
namespace {

// A proxy on this machine is recognised by a forwarding header, or by a request for the public host.
bool is_from_this_machine(const Call& call) {
  const std::string public_host = host_in(call.configured("public_url"));
  return call.request.from_loopback && !call.request.forwarded() &&
         (public_host.empty() || public_host != ascii_lower(call.request.header("host")));
}

// This check is for requests without Sec-Fetch-Site, a header that no browser sends over plain HTTP.
bool is_own_origin(const Call& call, std::string_view origin) {
  const std::string host = host_in(origin);
  const auto is_host = [&](const char* header) { return host == ascii_lower(call.request.header(header)); };
  return !host.empty() &&
         (is_host("host") || is_host("x-forwarded-host") || host == host_in(call.configured("public_url")));
}

}  // namespace

void identify(Call& call, const Route& route) {
  const std::string_view token = call.request.token();
  call.locale = route.is_page() ? locale_of(call.request) : call.request.accepted_locale();
  if (!route.is_page() && (route.workload != Route::Workload::events || !token.empty())) {
    if (!token.empty()) call.account = league::authenticate(call.database, token);
    return;
  }
  call.secret = call.request.cookie(kSessionCookie);
  if (!call.secret.empty()) call.account = league::authenticate(call.database, call.secret, TokenFor::session);
  if (call.account) return;
  const std::string_view known = call.request.cookie(kVisitorCookie);
  call.secret = from_hex(known) ? std::string(known) : SecretKey::random().hex();
}

void expect_access(const Call& call, const Route& route) {
  if (!route.is_open_to_this_machine) return expect_right(call, route.right);
  if (!is_from_this_machine(call) && !league::may(call.account, route.right))
    throw HttpError(call.account ? 403 : 401, {"metrics.private"});
}

void expect_right(const Call& call, league::Right right) {
  if (right == league::Right::look) return;
  if (!call.account) throw HttpError(401, {call.request.token().empty() ? "token.needed" : "token.wrong"});
  if (!league::may(call.account, right))
    throw HttpError(403, {"right.lacking", {{"right", std::string(name_of(right))}}});
  if (call.parameters.contains("league")) league::expect_right(*call.account, right, call.league());
}

std::string form_key(std::string_view secret) { return Digest::of("form " + std::string(secret)).hex(); }

void expect_genuine_form(Call& call) {
  const std::string_view source = call.request.header("sec-fetch-site");
  const std::string_view origin = call.request.header("origin");
  const bool from_here =
      source.empty() ? origin.empty() || is_own_origin(call, origin) : source == "same-origin" || source == "none";
  if (!from_here) {
    // The fields are dropped, so that another site cannot have a form shown filled with its own text.
    call.form = {};
    throw HttpError(403, {source.empty() ? "form.other_origin" : "form.other_site", {{"origin", excerpt(origin)}}});
  }
  // Digests are compared, so the time taken reveals nothing about the key.
  if (Digest::of(call.form.text("form_key")) != Digest::of(form_key(call.secret))) throw HttpError(403, {"form.stale"});
}

SignUpPolicy sign_up_policy(const Call& call) {
  const std::string& policy = call.configured("sign_up");
  if (policy == "closed") return SignUpPolicy::closed;
  const bool only_this_machine = Address::parse(call.configured("listen")).is_loopback() &&
                                 call.configured("public_url").empty() && !call.request.forwarded();
  return policy == "open" || (policy == "auto" && only_this_machine) ? SignUpPolicy::open : SignUpPolicy::with_code;
}

Account sign_up(const Call& call, const league::NewAccount& wanted, const std::optional<std::string>& join_code) {
  const SignUpPolicy policy = sign_up_policy(call);
  if (policy == SignUpPolicy::closed) throw HttpError(403, {"sign_up.closed"});
  if (policy == SignUpPolicy::with_code && !join_code) throw HttpError(403, {"sign_up.needs_code"});
  if (policy == SignUpPolicy::with_code && !league::is_join_code(call.database, *join_code))
    throw HttpError(403, {"sign_up.wrong_code"});
  return league::add_account(call.database, wanted, league::AccountCreator::newcomer);
}

namespace {

Account check_guess(const Call& call, const std::string& name, const std::string& password, const char* if_wrong) {
  const league::PasswordSender password_sender{call.request.address, std::string(call.request.cookie(kDeviceCookie)),
                                               call.account ? std::optional(call.account->id) : std::nullopt};
  const auto guess = league::guess_at(call.database, name, password, password_sender);
  if (guess && !call.request.has_waited) {
    const auto wait = call.guesses.reserve_guess(*guess, league::GuessLimiter::Clock::now());
    if (wait.count() > 0) throw Postponement{wait};
  }
  auto account = league::check_password(call.database, name, password);
  if (!account) throw HttpError(401, {if_wrong});
  if (guess) call.guesses.forgive(*guess);
  if (account->disabled) throw HttpError(401, {"sign_in.blocked"});
  return std::move(*account);
}

}  // namespace

Account check_credentials(const Call& call, const std::string& name, const std::string& password) {
  return check_guess(call, name, password, "sign_in.wrong");
}

Account check_own_password(const Call& call, const std::string& password) {
  return check_guess(call, call.account->name, password, "account.wrong_password");
}

}  // namespace liga::web
