// The pages for signing up, in and out, and the page of the reader's own account.
#include <fmt/core.h>

#include "liga/core/text.hpp"
#include "liga/league/accounts/guesses.hpp"
#include "pages/common/page.hpp"
#include "pages/common/words.hpp"
#include "pages/matches/game_owner.hpp"
#include "requests/access.hpp"
#include "requests/cookies.hpp"
#include "requests/links.hpp"

namespace liga::web {
namespace {

// Signs the browser in and redirects it. `path` always starts from the root, so it cannot lead to another site.
Response start_session(const Call& call, const Account& account, std::string_view path, std::string_view done) {
  Response response = redirect(call, contains(path, "..") ? "" : path, done);
  set_cookie(call, response, kDeviceCookie,
             league::remember_device(call.database, account.id, call.request.cookie(kDeviceCookie)));
  set_cookie(call, response, kSessionCookie, league::issue_token(call.database, account.id, TokenFor::session));
  keep_game_for(call, account);
  return response;
}

Response sign_in_form(const Call& call) {
  return render_page(call, "sign_in",
                     {{"title", say(call, "nav.sign_in")}, {"sign_up", sign_up_policy(call) != SignUpPolicy::closed}});
}

Response sign_in(const Call& call) {
  const Account account = check_credentials(call, call.form.text("name"), call.form.text("password"));
  const std::string next = call.query("next").value_or("");
  return start_session(call, account,
                       next.empty() || next.starts_with("sign-") ? staff_path(call, account, nullptr) : next, {});
}

Response sign_up_form(const Call& call) {
  const SignUpPolicy policy = sign_up_policy(call);
  return render_page(call, "sign_up",
                     {{"title", say(call, "nav.sign_up")},
                      {"closed", policy == SignUpPolicy::closed},
                      {"needs_code", policy == SignUpPolicy::with_code},
                      {"join_code", call.query("code").value_or("")}});
}

Response create_account(const Call& call) {
  const Form& form = call.form;
  const Account account =
      sign_up(call, {form.text("name"), form.text("password"), form.text("real_name"), form.text("class")},
              form.filled("join_code"));
  Call member = call;
  member.account = account;
  const auto league = default_league(member);
  return start_session(call, account, league ? path_of(*league) + "/send" : "", "signed_up");
}

Response account_with_token(const Call& call, const std::string& token) {
  const auto league = default_league(call);
  const std::string api = fmt::format("{}{}/{}", site_url(call), kApiPrefix.substr(1), league ? path_of(*league) : "");
  const std::string curl = "curl -H " + shell_word("Authorization: Bearer " + (token.empty() ? "TOKEN" : token));
  const std::int64_t tokens = league::count_script_tokens(call.database, call.account->id);
  return render_page(call, "account",
                     {{"title", say(call, "account.title")},
                      {"token", token},
                      {"tokens", tokens == 0 ? "" : say_count(call, "account.tokens", tokens)},
                      {"send_line", fmt::format("{} --data-binary @bot.cpp {}", curl,
                                                shell_word(api + "/submissions?filename=bot.cpp"))},
                      {"table_line", fmt::format("{} {}", curl, shell_word(api + "/standings"))}});
}

Response account_page(const Call& call) { return account_with_token(call, ""); }

Response change_password(const Call& call) {
  const Account account = check_own_password(call, call.form.text("password"));
  league::set_password(call.database, account.name, call.form.text("new_password"));
  return start_session(call, account, "account", "password");
}

Response make_token(const Call& call) {
  return account_with_token(call, league::issue_token(call.database, call.account->id));
}

Response revoke_tokens(const Call& call) {
  league::revoke_script_tokens(call.database, call.account->id);
  return redirect_back(call, "revoked");
}

Response sign_out(const Call& call) {
  league::revoke_token(call.database, call.secret);
  Response response = redirect(call, "", "signed_out");
  set_cookie(call, response, kSessionCookie, "");
  return response;
}

Response change_account(const Call& call) {
  return run_action(
      call, {{"password", change_password}, {"token", make_token}, {"revoke", revoke_tokens}, {"sign_out", sign_out}});
}

}  // namespace

std::vector<Page> account_pages() {
  using enum league::Right;
  using enum Route::Workload;
  return {{"/sign-in", look, sign_in_form, sign_in, passwords},
          {"/sign-up", look, sign_up_form, create_account, passwords},
          {"/account", use_account, account_page, change_account, passwords}};
}

}  // namespace liga::web
