#include "pages/people/slips.hpp"

#include <fmt/core.h>

#include "http/target.hpp"
#include "pages/parts.hpp"
#include "pages/reach.hpp"
#include "pages/visit.hpp"
#include "pages/words.hpp"

namespace liga::web {
namespace {

// The session is part of it, so the address of some slips shows nothing in another browser.
std::string key_of_slips(const Call& call, std::string_view id) { return call.secret + ' ' + std::string(id); }

Response show_slips(const Call& call) {
  const auto kept = call.once_only.find(key_of_slips(call, call.parameters.at("id")));
  const OnceOnly::Passwords enrolled = league::still_valid(call.database, kept.value_or(OnceOnly::Passwords()));
  if (enrolled.empty()) throw Failure(410, {"slips.gone"});
  const auto address = url_for_others(call);
  Json data = {{"title", say(call, "slips.title")},
               {"address", address.value_or("")},
               {"is_behind_proxy", call.request.forwarded()},
               {"minutes", OnceOnly::kKeptFor.count()},
               {"csv", escaped(csv_in(call, league::csv_of(enrolled)))},
               {"news", say_count(call, "slips.count", std::ssize(enrolled))}};
  for (const auto& [account, password] : enrolled)
    data["slips"].push_back({{"name", account.name},
                             {"real_name", account.real_name},
                             {"class", account.school_class},
                             {"password", password}});
  return show(call, "slips", std::move(data));
}

}  // namespace

std::string once_field() { return Key::random().hex(); }

Response act_once(const Call& call, const std::function<OnceOnly::Passwords()>& act, const std::string& path,
                  std::string_view done) {
  std::string sent = own_path(call.request);
  for (const auto& [name, field] : call.form.fields()) sent += Digest::of(name).hex() + Digest::of(field.value).hex();
  const std::string id = Digest::of(sent).hex();
  return call.once_only.run(key_of_slips(call, id), act).empty() ? go_to(call, path, done) : go_to(call, "slips/" + id);
}

Page slips_page() { return {"/slips/{id}", Route::Access::organiser, show_slips}; }

}  // namespace liga::web
