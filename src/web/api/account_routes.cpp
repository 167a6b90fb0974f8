#include <nlohmann/json.hpp>

#include "entrance.hpp"
#include "route.hpp"

namespace liga::web {
namespace {

Response token_for(const Call& call, const Account& account) {
  return json_response({{"token", league::issue_token(call.database, account.id)}, {"name", account.name}});
}

Response create_account(const Call& call) {
  const Json fields = call.fields();
  const league::NewAccount wanted{required_field(fields, "name"), required_field(fields, "password"),
                                  text_field(fields, "real_name").value_or(""),
                                  text_field(fields, "class").value_or("")};
  return token_for(call, sign_up(call, wanted, text_field(fields, "join_code")));
}

Response sign_in(const Call& call) {
  const Json fields = call.fields();
  return token_for(call, with_password(call, required_field(fields, "name"), required_field(fields, "password")));
}

Response sign_out(const Call& call) {
  league::revoke_token(call.database, call.request.token());
  return json_response(Json::object());
}

Response show(const Call& call) {
  return json_response({{"name", call.account->name}, {"role", name_of(call.account->role)}});
}

Response change_password(const Call& call) {
  const Json fields = call.fields();
  const Account account = with_password(call, call.account->name, required_field(fields, "password"));
  league::set_password(call.database, account.name, required_field(fields, "new_password"));
  return token_for(call, account);
}

}  // namespace

std::vector<Route> account_routes() {
  using enum Route::Access;
  using enum Route::Lane;
  return {
      {"POST", "/accounts", "Sign up", anyone, passwords, 201, "Token", "NewAccount", {}, create_account},
      {"POST", "/tokens", "Get a token", anyone, passwords, 201, "Token", "Credentials", {}, sign_in},
      {"DELETE",
       "/tokens/current",
       "Revoke the token that is used for this",
       account,
       writing,
       200,
       "Nothing",
       "",
       {},
       sign_out},
      {"GET", "/account", "Whose token this is", account, reading, 200, "Account", "", {}, show},
      {"POST",
       "/account/password",
       "Change the password, revoking every token",
       account,
       passwords,
       201,
       "Token",
       "NewPassword",
       {},
       change_password},
  };
}

}  // namespace liga::web
