#include <nlohmann/json.hpp>

#include "route.hpp"
#include "tallies.hpp"

namespace liga::web {
namespace {

using league::Account;

void expect_welcome(const Call& call, const Json& fields) {
  const Settings& configuration = call.options.configuration;
  const std::string& policy = configuration.word("sign_up");
  if (policy == "closed") throw Failure(403, "the organiser makes the accounts here; ask them for yours");
  const bool only_this_machine = league::Address::parse(configuration.word("listen")).is_loopback() &&
                                 configuration.word("public_url").empty() && !call.request.forwarded;
  if (policy == "open" || (policy == "auto" && only_this_machine)) return;
  const auto code = text_field(fields, "join_code");
  if (!code) throw Failure(403, "signing up needs the \"join_code\" that the organiser has given out");
  if (!league::is_join_code(call.database, *code)) throw Failure(403, "that is not the join code");
}

Response token_for(const Call& call, const Account& account) {
  return json_response({{"token", league::issue_token(call.database, account.id)}, {"name", account.name}});
}

Account with_password(const Call& call, const std::string& name, const std::string& password) {
  call.tallies.note_guess(name);
  auto account = league::check_password(call.database, name, password);
  if (!account) throw Failure(401, "the name or the password is wrong");
  call.tallies.forgive(name);
  return std::move(*account);
}

Response sign_up(const Call& call) {
  const Json fields = call.fields();
  expect_welcome(call, fields);
  const Account account =
      league::prepare_account({required_field(fields, "name"), required_field(fields, "password"),
                               text_field(fields, "real_name").value_or(""), text_field(fields, "class").value_or("")});
  store::Transaction transaction(call.database);
  Response response = token_for(call, league::insert_account(call.database, account, league::Creator::newcomer));
  transaction.commit();
  return response;
}

Response sign_in(const Call& call) {
  const Json fields = call.fields();
  return token_for(call, with_password(call, required_field(fields, "name"), required_field(fields, "password")));
}

Response sign_out(const Call& call) {
  league::revoke_token(call.database, call.request.token);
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
      {"POST", "/accounts", "Sign up", anyone, passwords, 201, "Token", "NewAccount", {}, sign_up},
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
