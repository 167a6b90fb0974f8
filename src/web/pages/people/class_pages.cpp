// The staff's page of the class list, and its CSV file.
#include <fmt/core.h>

#include <algorithm>

#include "http/url.hpp"
#include "liga/league/accounts/class_list.hpp"
#include "pages/common/page.hpp"
#include "pages/common/rows.hpp"
#include "pages/common/words.hpp"
#include "pages/people/slips.hpp"
#include "requests/downloads.hpp"
#include "requests/links.hpp"

namespace liga::web {
namespace {

Json row_of(const Call& call, const league::Calendar& calendar, const league::RollEntry& entry) {
  Json row = {{"id", number_of(entry.account.id)},
              {"name", entry.account.name},
              {"real_name", entry.account.real_name},
              {"class", entry.account.school_class},
              {"disabled", entry.account.disabled},
              {"first_password", !entry.account.own_password},
              {"namesake", entry.has_namesake},
              {"sent", entry.sent.submissions},
              {"admitted", entry.sent.admitted},
              {"team", entry.entrant && entry.entrant->is_team ? entry.entrant->name : ""},
              {"newest", nullptr},
              {"standing", nullptr}};
  if (entry.entrant && entry.sent.submissions > 0)
    row["newest"] =
        submission_row(call, calendar, league::submission_by_id(call.database, entry.sent.newest), *entry.entrant);
  if (entry.standing)
    row["standing"] = {{"entrant", number_of(entry.standing->entrant)},
                       {"place", ordinal(entry.standing->rank, call.locale)},
                       {"points", points_figure(call, entry.standing->points)}};
  return row;
}

Response roll(const Call& call) {
  const League league = call.league();
  const league::Calendar calendar = call.calendar(league.settings);
  const std::string chosen = call.query("class").value_or("");
  std::vector<league::RollEntry> entries = league::class_roll(call.database, league, chosen, *call.account);
  // The sort is stable, so the pupils of a class stay in the order of its register.
  std::ranges::stable_sort(
      entries, {}, [](const league::RollEntry& entry) { return league::class_key(entry.account.school_class); });
  Json data = {
      {"title", say(call, "class.title")},
      {"live", true},
      {"at_class", true},
      {"chosen", percent_encode(chosen)},
      {"count", std::ranges::count_if(
                    entries, [&](const league::RollEntry& entry) { return league::takes_part(league, entry); })},
      {"ready",
       std::ranges::count_if(entries, [](const league::RollEntry& entry) { return entry.sent.admitted > 0; })}};
  for (const league::RollEntry& entry : entries)
    data["pupils"].emplace_back(row_of(call, calendar, entry))["is_outside"] =
        !league::is_member(league, entry.account.school_class);

  for (const Account& account : league::all_accounts(call.database)) {
    if (account.organises()) data["organisers"].push_back({{"id", number_of(account.id)}, {"name", account.name}});
  }
  data["classes"] = class_choices(call, league, !call.may(league::Right::manage_people, league.id));
  return render_page(call, "class", std::move(data), &league);
}

Response add_one(const Call& call) {
  const league::NewAccount wanted{call.form.text("name"),
                                  league::first_password(),
                                  call.form.text("real_name"),
                                  call.form.text("own_class"),
                                  call.form.has("organiser") ? Account::Role::organiser : Account::Role::contestant,
                                  call.form.text("student_id")};
  const Account added = league::add_account(call.database, wanted, league::AccountCreator::organiser);
  return redirect_to_slips(call, {{added, wanted.password}}, current_path(call.request), "saved");
}

Response renew(const Call& call) {
  IssuedSlips::Passwords renewed;
  league::renew_first_passwords(call.database, call.query("class").value_or(""),
                                [&](const IssuedSlips::Passwords& made) { renewed = made; });
  return redirect_to_slips(call, std::move(renewed), current_path(call.request), "nobody_renewed");
}

Response change_roll(const Call& call) { return run_action(call, {{"add", add_one}, {"renew", renew}}); }

Response download(const Call& call) {
  const League league = call.league();
  const std::string csv = league::csv_of(
      league::class_roll(call.database, league, call.query("class").value_or(""), *call.account), call.locale);
  return as_attachment({.type = "text/csv", .body = localised_csv(call, csv)},
                       fmt::format("{} - {}{}.csv", league.name, say(call, "class.title"),
                                   call.query("class").value_or("").empty() ? "" : ' ' + *call.query("class")));
}

}  // namespace

std::vector<Page> class_pages() {
  using enum league::Right;
  using enum Route::Workload;
  return {Page{"/leagues/{league}/class", read_work, roll, change_roll, passwords}.changed_by(manage_people),
          {"/leagues/{league}/class.csv", read_work, download},
          slips_page()};
}

}  // namespace liga::web
