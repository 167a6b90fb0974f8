#pragma once

#include "liga/league/accounts/accounts.hpp"
#include "route.hpp"

// Signing up and in, by the API and by a browser alike. Both throw Failure.
namespace liga::web {

enum class SignUp { open, with_code, closed };
SignUp sign_up_policy(const Call& call);

Account sign_up(const Call& call, const league::NewAccount& wanted, const std::optional<std::string>& join_code);
// After many wrong guesses it throws Postponement, so call it before changing anything.
Account with_password(const Call& call, const std::string& name, const std::string& password);

}  // namespace liga::web
