#pragma once

#include <optional>
#include <string>

#include "liga/league/accounts/accounts.hpp"
#include "requests/call.hpp"

// Signing up and signing in. The API and the pages share these functions.
namespace liga::web {

enum class SignUpPolicy { open, with_code, closed };
// Applies the setting "sign_up" to this request. "auto" needs the join code if other machines can reach the site.
SignUpPolicy sign_up_policy(const Call& call);

// Creates a contestant's account. Throws HttpError with 403 if the policy does not allow it.
Account sign_up(const Call& call, const league::NewAccount& wanted, const std::optional<std::string>& join_code);
// Returns the account, or throws HttpError with 401 for a wrong name or password. After many wrong guesses it throws
// Postponement, so a handler must call it before changing anything.
Account check_credentials(const Call& call, const std::string& name, const std::string& password);

}  // namespace liga::web
