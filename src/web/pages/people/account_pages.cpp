// Signing up, in and out, and one's own account.
#include <fmt/core.h>

#include "entrance.hpp"
#include "http/target.hpp"
#include "liga/core/text.hpp"
#include "liga/league/accounts/guesses.hpp"
#include "pages/page.hpp"
#include "pages/visit.hpp"
#include "pages/words.hpp"

namespace liga::web {
namespace {

// `next` is taken from the root whatever it says, so it cannot lead off the site.
Response start_session(const Call& call, const Account& account, std::string_view path, std::string_view done) {
  Response response = go_to(call, contains(path, "..") ? "" : path, done);
  set_cookie(call, response, kDeviceCookie,
             league::remember_device(call.database, account.id, cookie(call.request, kDeviceCookie)));
  set_cookie(call, response, kSessionCookie, league::issue_token(call.database, account.id, TokenFor::session));
  return response;
}

Response sign_in_form(const Call& call) {
  return show(call, "sign_in",
              {{"title", say(call, "nav.sign_in")},
               {"sent_here", !call.text("next").value_or("").empty()},
               {"next", escaped(call.text("next").value_or(""))},
               {"sign_up", sign_up_policy(call) != SignUp::closed}});
}

Response sign_in(const Call& call) {
  const Account account = with_password(call, call.form.text("name"), call.form.text("password"));
  const std::string next = call.text("next").value_or("");
  return start_session(call, account,
                       next.empty() || next.starts_with("sign-") ? (account.organises() ? "organiser" : "") : next, {});
}

Response sign_up_form(const Call& call) {
  const SignUp policy = sign_up_policy(call);
  return show(call, "sign_up",
              {{"title", say(call, "nav.sign_up")},
               {"closed", policy == SignUp::closed},
               {"needs_code", policy == SignUp::with_code},
               {"typed", {{"join_code", call.text("code").value_or("")}}}});
}

Response create_account(const Call& call) {
  const Form& form = call.form;
  const Account account =
      sign_up(call, {form.text("name"), form.text("password"), form.text("real_name"), form.text("class")},
              form.filled("join_code"));
  Call member = call;
  member.account = account;
  const auto league = usual_league(member);
  return start_session(call, account, league ? path_of(*league) + "/send" : "", "signed_up");
}

Response account_with(const Call& call, const std::string& token) {
  const auto league = usual_league(call);
  const std::string api = fmt::format("{}{}/{}", site_url(call), kApi.substr(1), league ? path_of(*league) : "");
  const std::string curl = "curl -H " + shell_word("Authorization: Bearer " + (token.empty() ? "TOKEN" : token));
  const std::int64_t tokens = league::count_script_tokens(call.database, call.account->id);
  return show(call, "account",
              {{"title", say(call, "account.title")},
               {"token", token},
               {"tokens", tokens == 0 ? "" : say_count(call, "account.tokens", tokens)},
               {"send_line",
                fmt::format("{} --data-binary @bot.cpp {}", curl, shell_word(api + "/submissions?filename=bot.cpp"))},
               {"table_line", fmt::format("{} {}", curl, shell_word(api + "/standings"))}});
}

Response account_page(const Call& call) { return account_with(call, ""); }

Response change_password(const Call& call) {
  const Account account = with_password(call, call.account->name, call.form.text("password"));
  league::set_password(call.database, account.name, call.form.text("new_password"));
  return start_session(call, account, "account", "password");
}

Response make_token(const Call& call) {
  return account_with(call, league::issue_token(call.database, call.account->id));
}

Response revoke_tokens(const Call& call) {
  league::revoke_script_tokens(call.database, call.account->id);
  return go_back(call, "revoked");
}

Response sign_out(const Call& call) {
  league::revoke_token(call.database, call.secret);
  Response response = go_to(call, "", "signed_out");
  set_cookie(call, response, kSessionCookie, "");
  return response;
}

Response change_account(const Call& call) {
  return perform(
      call, {{"password", change_password}, {"token", make_token}, {"revoke", revoke_tokens}, {"sign_out", sign_out}});
}

}  // namespace

std::vector<Page> account_pages() {
  using enum Route::Access;
  using enum Route::Lane;
  return {{"/sign-in", anyone, sign_in_form, sign_in, passwords},
          {"/sign-up", anyone, sign_up_form, create_account, passwords},
          {"/account", account, account_page, change_account, passwords}};
}

}  // namespace liga::web
