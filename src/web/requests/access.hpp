#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "liga/league/accounts/accounts.hpp"
#include "requests/call.hpp"
#include "requests/route.hpp"

// Finds out who sent a request, by a token, a cookie or a password, and checks that they may make it.
namespace liga::web {

// Sets the call's locale, and its account from its token or its session's cookie. For a browser it also sets the
// secret. The API ignores cookies, so that no other site can make a browser call it. Only the events accept a cookie,
// since they change nothing and a page cannot send a token for them.
void identify(Call& call, const Route& route);
// Throws HttpError with 401 or 403 unless the sender has the access that the route needs.
void expect_access(const Call& call, const Route& route);
// Does the same for one right, which a single action of a page may need beyond that of its route.
void expect_right(const Call& call, league::Right right);

// Returns the key that every form must send back. It is derived from a cookie, so only this site's pages can know it.
std::string form_key(std::string_view secret);
// Throws HttpError with 403 unless the posted form has the right key and came from a page of this site.
void expect_genuine_form(Call& call);

enum class SignUpPolicy { open, with_code, closed };
// Applies the setting "sign_up" to this request. "auto" needs the join code if other machines can reach the site.
SignUpPolicy sign_up_policy(const Call& call);

// Creates a contestant's account. Throws HttpError with 403 if the policy does not allow it.
Account sign_up(const Call& call, const league::NewAccount& wanted, const std::optional<std::string>& join_code);
// Returns the account, or throws HttpError with 401 for a wrong name or password or a blocked account. After many wrong
// guesses it throws Postponement, so a handler must call it before changing anything.
Account check_credentials(const Call& call, const std::string& name, const std::string& password);
// Does the same for the account that is signed in.
Account check_own_password(const Call& call, const std::string& password);

}  // namespace liga::web
