#include <nlohmann/json.hpp>

#include "api/api_routes.hpp"
#include "requests/access.hpp"
#include "requests/json_body.hpp"

namespace liga::web {
namespace {

Response token_for(const Call& call, const Account& account) {
  return json_response({{"token", league::issue_token(call.database, account.id)}, {"name", account.name}});
}

Response create_account(const Call& call) {
  const Json fields = json_body(call);
  const league::NewAccount wanted{required_field(fields, "name"), required_field(fields, "password"),
                                  text_field(fields, "real_name").value_or(""),
                                  text_field(fields, "class").value_or("")};
  return token_for(call, sign_up(call, wanted, text_field(fields, "join_code")));
}

Response sign_in(const Call& call) {
  const Json fields = json_body(call);
  return token_for(call, check_credentials(call, required_field(fields, "name"), required_field(fields, "password")));
}

Response sign_out(const Call& call) {
  league::revoke_token(call.database, call.request.token());
  return json_response(Json::object());
}

Response show_account(const Call& call) {
  return json_response({{"name", call.account->name}, {"role", name_of(call.account->role)}});
}

Response change_password(const Call& call) {
  const Json fields = json_body(call);
  const Account account = check_own_password(call, required_field(fields, "password"));
  league::set_password(call.database, account.name, required_field(fields, "new_password"));
  return token_for(call, account);
}

}  // namespace

std::vector<Route> account_routes() {
  using enum league::Right;
  using enum Route::Workload;
  return {
      endpoint("POST /accounts", create_account, "Sign up",
               {.workload = passwords, .status = 201, .accepts = "NewAccount", .returns = "Token"}),
      endpoint("POST /tokens", sign_in, "Get a token",
               {.workload = passwords, .status = 201, .accepts = "Credentials", .returns = "Token"}),
      endpoint("DELETE /tokens/current", sign_out, "Revoke the token that this request carries",
               {.right = use_account, .workload = writing, .returns = "Nothing"}),
      endpoint("GET /account", show_account, "The account that the token belongs to",
               {.right = use_account, .returns = "Account"}),
      endpoint(
          "POST /account/password", change_password, "Change the password, revoking every token",
          {.right = use_account, .workload = passwords, .status = 201, .accepts = "NewPassword", .returns = "Token"}),
  };
}

}  // namespace liga::web
