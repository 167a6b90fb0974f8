// The organiser's pages of a league's assistants and of its history.

#include <nlohmann/json.hpp>

#include "liga/league/accounts/accounts.hpp"
#include "liga/league/leagues/history.hpp"
#include "pages/common/page.hpp"
#include "pages/common/pager.hpp"
#include "pages/common/words.hpp"
#include "pages/pages.hpp"
#include "pages/people/slips.hpp"

namespace liga::web {
namespace {

constexpr std::int64_t kEntriesPerPage = 50;

Response assistants(const Call& call) {
  const League league = call.league();
  Json data = {{"title", say(call, "assistants.title")}, {"at_assistants", true}, {"live", true}};
  for (const Account& account : league::all_accounts(call.database)) {
    if (account.role != Account::Role::assistant) continue;
    data["assistants"].push_back({{"id", number_of(account.id)},
                                  {"name", account.name},
                                  {"real_name", account.real_name},
                                  {"assists", league::may(account, league::Right::read_work, league.id)}});
  }
  for (const league::Grant& grant : league::kGrants) {
    Json& row = data["rights"].emplace_back(Json{{"what", say(call, "right." + std::string(grant.name))}});
    for (const league::Grant::Extent extent : {grant.visitor, grant.contestant, grant.assistant, grant.organiser})
      row["extents"].push_back(say(call, "rights." + std::string(league::name_of(extent))));
  }
  return render_page(call, "assistants", std::move(data), &league);
}

Response add_assistant(const Call& call) {
  const league::NewAccount wanted{.name = call.form.text("name"),
                                  .password = league::first_password(),
                                  .real_name = call.form.text("real_name"),
                                  .role = Account::Role::assistant,
                                  .assisted = {call.league().id}};
  const Account added = league::add_account(call.database, wanted, league::AccountCreator::organiser);
  return redirect_to_slips(call, {{added, wanted.password}}, current_path(call.request), "saved");
}

template <bool kAssists>
Response set_assisting(const Call& call) {
  const auto account = league::account_by_id(call.database, AccountId{call.number_in_form("account")});
  if (!account) throw HttpError(404, {"page.no_account"});
  league::set_assisting(call.database, *account, call.league().id, kAssists);
  return redirect_back(call, "saved");
}

Response change_assistants(const Call& call) {
  return run_action(call, {{"add", add_assistant}, {"assign", set_assisting<true>}, {"release", set_assisting<false>}});
}

Response history(const Call& call) {
  const League league = call.league();
  const league::Calendar calendar = call.calendar(league.settings);
  const Pager pager(call, kEntriesPerPage);
  std::vector<HistoryEntry> entries = league::history_of(call.database, league.id, pager.before(), pager.fetch_count());
  Json data = {{"title", say(call, "history.title")}, {"at_history", true}, {"live", true}};
  data["pager"] = pager.cut(entries, &HistoryEntry::id);
  for (const HistoryEntry& entry : entries) {
    data["entries"].push_back({{"id", entry.id},
                               {"when", calendar.say(entry.at, call.locale)},
                               {"who", league::who_did(entry).text(call.locale)},
                               {"what", entry.what.text(call.locale)}});
  }
  return render_page(call, "history", std::move(data), &league);
}

}  // namespace

std::vector<Page> staff_pages() {
  using enum league::Right;
  return {{"/leagues/{league}/assistants", manage_people, assistants, change_assistants, Route::Workload::passwords},
          {"/leagues/{league}/history", manage_league, history}};
}

}  // namespace liga::web
