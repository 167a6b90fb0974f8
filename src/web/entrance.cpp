#include "entrance.hpp"

#include "liga/league/accounts/guesses.hpp"
#include "pages/visit.hpp"

namespace liga::web {

SignUp sign_up_policy(const Call& call) {
  const Settings& configuration = call.options.configuration;
  const std::string& policy = configuration.word("sign_up");
  if (policy == "closed") return SignUp::closed;
  const bool only_this_machine = Address::parse(configuration.word("listen")).is_loopback() &&
                                 configuration.word("public_url").empty() && !call.request.forwarded();
  return policy == "open" || (policy == "auto" && only_this_machine) ? SignUp::open : SignUp::with_code;
}

Account sign_up(const Call& call, const league::NewAccount& wanted, const std::optional<std::string>& join_code) {
  const SignUp policy = sign_up_policy(call);
  if (policy == SignUp::closed) throw Failure(403, {"sign_up.closed"});
  if (policy == SignUp::with_code && !join_code) throw Failure(403, {"sign_up.needs_code"});
  if (policy == SignUp::with_code && !league::is_join_code(call.database, *join_code))
    throw Failure(403, {"sign_up.wrong_code"});
  return league::add_account(call.database, wanted, league::Creator::newcomer);
}

Account with_password(const Call& call, const std::string& name, const std::string& password) {
  const league::PasswordSender password_sender{call.request.address, std::string(cookie(call.request, kDeviceCookie)),
                                               call.account ? std::optional(call.account->id) : std::nullopt};
  const auto guess = league::guess_at(call.database, name, password, password_sender);
  if (guess && !call.request.has_waited) {
    const auto wait = call.guesses.book(*guess, league::GuessLimiter::Clock::now());
    if (wait.count() > 0) throw Postponement{wait};
  }
  auto account = league::check_password(call.database, name, password);
  if (!account) throw Failure(401, {"sign_in.wrong"});
  if (guess) call.guesses.forgive(*guess);
  return std::move(*account);
}

}  // namespace liga::web
