#include "pages/people/slips.hpp"

#include "http/url.hpp"
#include "pages/common/words.hpp"
#include "requests/links.hpp"

namespace liga::web {
namespace {

// The key includes the session, so the URL of the slips shows nothing in another browser.
std::string key_of_slips(const Call& call, std::string_view id) { return call.secret + ' ' + std::string(id); }

Response show_slips(const Call& call) {
  const IssuedSlips::Passwords enrolled =
      league::still_valid(call.database, call.slips.find(key_of_slips(call, call.parameters.at("id"))));
  if (enrolled.empty()) throw HttpError(410, {"slips.gone"});
  const auto address = url_for_others(call);
  Json data = {{"title", say(call, "slips.title")},
               {"address", address.value_or("")},
               {"is_behind_proxy", call.request.forwarded()},
               {"minutes", IssuedSlips::kKeptFor.count()},
               {"csv", percent_encode(localised_csv(call, league::csv_of(enrolled, call.locale)))},
               {"news", say_count(call, "slips.count", std::ssize(enrolled))}};
  for (const auto& [account, password] : enrolled)
    data["slips"].push_back({{"name", account.name},
                             {"real_name", account.real_name},
                             {"class", account.school_class},
                             {"password", password}});
  return render_page(call, "slips", std::move(data));
}

}  // namespace

Response redirect_to_slips(const Call& call, IssuedSlips::Passwords passwords, const std::string& path,
                           std::string_view done) {
  if (passwords.empty()) return redirect(call, path, done);
  const std::string id = SecretKey::random().hex();
  call.slips.keep(key_of_slips(call, id), std::move(passwords));
  return redirect(call, "slips/" + id);
}

Page slips_page() { return {"/slips/{id}", league::Right::reset_passwords, show_slips}; }

}  // namespace liga::web
