#include "requests/sign_in.hpp"

#include "liga/league/accounts/guesses.hpp"
#include "requests/cookies.hpp"

namespace liga::web {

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
  return league::add_account(call.database, wanted, league::Creator::newcomer);
}

Account check_credentials(const Call& call, const std::string& name, const std::string& password) {
  const league::PasswordSender password_sender{call.request.address, std::string(call.request.cookie(kDeviceCookie)),
                                               call.account ? std::optional(call.account->id) : std::nullopt};
  const auto guess = league::guess_at(call.database, name, password, password_sender);
  if (guess && !call.request.has_waited) {
    const auto wait = call.guesses.book(*guess, league::GuessLimiter::Clock::now());
    if (wait.count() > 0) throw Postponement{wait};
  }
  auto account = league::check_password(call.database, name, password);
  if (!account) throw HttpError(401, {"sign_in.wrong"});
  if (guess) call.guesses.forgive(*guess);
  return std::move(*account);
}

}  // namespace liga::web
