// The organiser's class list, and each account on it.
#include <fmt/core.h>

#include <algorithm>

#include "http/tallies.hpp"
#include "http/target.hpp"
#include "liga/core/text.hpp"
#include "liga/league/class_list.hpp"
#include "liga/league/schedules.hpp"
#include "pages/page.hpp"
#include "pages/parts.hpp"
#include "pages/visit.hpp"
#include "pages/words.hpp"

namespace liga::web {
namespace {

using league::Account;
using league::Enrolled;
using league::League;

Json row_of(const Call& call, const league::Calendar& calendar, const league::RollEntry& entry) {
  Json row = {{"id", number_of(entry.account.id)},
              {"name", entry.account.name},
              {"real_name", entry.account.real_name},
              {"class", entry.account.school_class},
              {"disabled", entry.account.disabled},
              {"namesake", entry.has_namesake},
              {"sent", entry.sent.submissions},
              {"admitted", entry.sent.admitted},
              {"newest", nullptr},
              {"standing", nullptr}};
  if (entry.sent.submissions > 0) {
    const league::Submission newest = store::submission(call.database, entry.sent.newest);
    const std::string status(name_of(newest.status));
    row["newest"] = {{"submission", number_of(newest.id)},
                     {"status", status},
                     {"state", say(call, "status." + status)},
                     {"when", calendar.say(newest.submitted_at, call.locale)}};
  }
  if (entry.standing)
    row["standing"] = {{"entrant", number_of(entry.standing->entrant)},
                       {"place", ordinal(entry.standing->rank, call.locale)},
                       {"points", figure_of(call, entry.standing->points)}};
  return row;
}

Response roll(const Call& call) {
  const League league = call.league();
  const league::Calendar calendar = league::calendar_of(call.database, league.settings);
  const std::string chosen = call.text("class").value_or("");
  std::vector<league::RollEntry> entries = league::class_roll(call.database, league.id, chosen);
  // A class keeps the order of its register.
  std::ranges::stable_sort(
      entries, {}, [](const league::RollEntry& entry) { return league::class_key(entry.account.school_class); });
  Json data = {{"title", say(call, "class.title")},
               {"live", true},
               {"at_class", true},
               {"any_pupil", !entries.empty()},
               {"chosen", escaped(chosen)},
               {"count", entries.size()},
               {"ready", std::ranges::count_if(
                             entries, [](const league::RollEntry& entry) { return entry.sent.admitted > 0; })}};
  for (const league::RollEntry& entry : entries) data["pupils"].push_back(row_of(call, calendar, entry));

  for (const Account& account : store::accounts(call.database)) {
    if (account.organises()) data["organisers"].push_back({{"id", number_of(account.id)}, {"name", account.name}});
  }
  const std::vector<std::string> classes = league::class_names(call.database);
  for (const std::string& name : classes)
    data["classes"].push_back({{"label", name},
                               {"path", own_path(call.request, {{"class", name}})},
                               {"here", league::class_key(name) == league::class_key(chosen)}});
  data["any_class"] = !classes.empty();
  return show(call, "class", std::move(data), &league);
}

// Only hashes are kept, so this is the one time that the passwords can be shown.
Response slips(const Call& call, const std::vector<Enrolled>& enrolled) {
  Json data = {{"title", say(call, "slips.title")},
               {"address", site_url(call)},
               {"csv", escaped(csv_in(call, league::csv_of(enrolled)))},
               {"back", own_path(call.request)},
               {"news", say_count(call, "slips.count", std::ssize(enrolled))}};
  for (const auto& [account, password] : enrolled)
    data["slips"].push_back({{"name", account.name},
                             {"real_name", account.real_name},
                             {"class", account.school_class},
                             {"password", password}});
  return show(call, "slips", std::move(data));
}

Response import_list(const Call& call) {
  const Form::Field* file = call.form.file("file");
  if (file == nullptr && !call.form.filled("list")) throw UsageError(Message{"class.nothing"});
  const std::vector<league::Pupil> pupils = league::read_class_list(
      file != nullptr ? file->value : call.form.text("list"), call.form.filled("class").value_or(""));
  std::vector<Enrolled> added;
  league::import_class(call.database, pupils, [&](const std::vector<Enrolled>& enrolled) { added = enrolled; });
  return added.empty() ? go_back(call, "nobody_new") : slips(call, added);
}

Response add_one(const Call& call) {
  const std::string password = league::first_password();
  const league::NewAccount wanted{call.form.text("name"), password, call.form.text("real_name"),
                                  call.form.text("own_class"),
                                  call.form.has("organiser") ? Account::Role::organiser : Account::Role::contestant};
  return slips(call, {{league::add_account(call.database, wanted, league::Creator::organiser), password}});
}

Response renew(const Call& call) {
  const std::vector<Enrolled> renewed = league::renew_first_passwords(call.database, call.text("class").value_or(""));
  return renewed.empty() ? go_back(call, "nobody_renewed") : slips(call, renewed);
}

Response change_roll(const Call& call) {
  return perform(call, {{"import", import_list}, {"add", add_one}, {"renew", renew}});
}

Response download(const Call& call) {
  const League league = call.league();
  Response response{
      .type = "text/csv",
      .body = csv_in(call, league::csv_of_class(call.database, league.id, call.text("class").value_or("")))};
  response.attach_as(fmt::format("{} - {}.csv", league.name, say(call, "class.title")));
  return response;
}

Account account_in_path(const Call& call) {
  auto account = store::find_account(call.database, AccountId{call.number_in_path("id")});
  if (!account) throw Failure(404, {"page.no_account"});
  return std::move(*account);
}

// An organiser who shut themselves out would need a terminal to get back in.
Account someone_else(const Call& call) {
  Account account = account_in_path(call);
  if (account.id == call.account->id) throw Refusal(Message{"person.self"});
  return account;
}

Response person(const Call& call) {
  const Account account = account_in_path(call);
  Json data = {{"title", account.real_name.empty() ? account.name : account.real_name},
               {"name", account.name},
               {"class", account.school_class},
               {"disabled", account.disabled},
               {"is_organiser", account.organises()},
               {"is_self", account.id == call.account->id},
               {"typed", {{"nickname", account.name}}}};
  for (const league::Entrant& entrant : store::entrants_of(call.database, account.id)) {
    const League league = store::league(call.database, entrant.league);
    data["entrants"].push_back({{"id", number_of(entrant.id)}, {"in", league.name}, {"path", path_of(league)}});
  }
  return show(call, "person", std::move(data));
}

Response reset_password(const Call& call) {
  const Enrolled reset{someone_else(call), league::first_password()};
  league::set_password(call.database, reset.account.name, reset.password);
  call.tallies.forget(reset.account.name);
  return slips(call, {reset});
}

Response rename(const Call& call) {
  league::rename_account(call.database, account_in_path(call).name, call.form.text("nickname"));
  return go_back(call, "saved");
}

template <bool kDisabled>
Response disable(const Call& call) {
  league::set_disabled(call.database, someone_else(call).name, kDisabled);
  return go_back(call, "saved");
}

Response erase(const Call& call) {
  league::delete_account(call.database, someone_else(call).name, referee::ProgramCache());
  const auto league = usual_league(call);
  return go_to(call, league ? path_of(*league) + "/class" : "organiser", "deleted");
}

Response change_person(const Call& call) {
  return perform(call, {{"reset", reset_password},
                        {"rename", rename},
                        {"disable", disable<true>},
                        {"enable", disable<false>},
                        {"delete", erase}});
}

}  // namespace

std::vector<Page> class_pages() {
  using enum Route::Access;
  using enum Route::Lane;
  return {{"/leagues/{league}/class", organiser, roll, change_roll, passwords, league::kLargestClassList},
          {"/leagues/{league}/class.csv", organiser, download},
          {"/accounts/{id}", organiser, person, change_person, passwords}};
}

}  // namespace liga::web
