// The staff's page for viewing and correcting one account.
#include "liga/core/text.hpp"
#include "liga/league/accounts/people.hpp"
#include "pages/common/page.hpp"
#include "pages/people/slips.hpp"
#include "requests/access.hpp"
#include "requests/links.hpp"

namespace liga::web {
namespace {

Account account_in_path(const Call& call, league::Right needed = league::Right::manage_people) {
  auto account = league::account_by_id(call.database, AccountId{call.number_in_path("id")});
  if (!account || !league::may_over(call.database, *call.account, needed, *account))
    throw HttpError(404, {"page.no_account"});
  return std::move(*account);
}

// Refuses the organiser's own account, since one who locked themselves out would need a terminal to get back in.
Account other_account_in_path(const Call& call, league::Right needed = league::Right::manage_people) {
  Account account = account_in_path(call, needed);
  if (account.id == call.account->id) throw Refusal(Message{"person.self"});
  return account;
}

void add_merge_choices(const Call& call, const Account& account, Json& data) {
  const auto choice = [&](const std::string& name, const std::string& label) {
    return Json{{"value", name}, {"label", label}, {"here", false}};
  };
  for (const Account& other : league::all_accounts(call.database)) {
    if (other.id == account.id || other.is_staff()) continue;
    std::vector<std::string> parts = {other.real_name, other.school_class, other.name};
    std::erase(parts, "");
    data["other_accounts"].push_back(choice(other.name, join(parts, ", ")));
  }
  for (const std::string& name : league::unowned_entrants(call.database)) data["unowned"].push_back(choice(name, name));
  data["can_merge"] = data.contains("other_accounts") || data.contains("unowned");
}

Response person(const Call& call) {
  const Account account = account_in_path(call, league::Right::read_work);
  Json data = {{"title", account.real_name.empty() ? account.name : account.real_name},
               {"name", account.name},
               {"class", account.school_class},
               {"disabled", account.disabled},
               {"is_organiser", account.organises()},
               {"is_assistant", account.role == Account::Role::assistant},
               {"is_self", account.id == call.account->id},
               {"real_name", account.real_name},
               {"student_id", account.student_id},
               {"live", true}};
  for (const Entrant& entrant : league::entrants_owned(call.database, account)) {
    if (!call.may(league::Right::read_work, entrant.league)) continue;
    const League league = league::league_by_id(call.database, entrant.league);
    data["entrants"].push_back({{"id", number_of(entrant.id)}, {"in", league.name}, {"path", path_of(league)}});
  }
  if (league::may(call.account, league::Right::manage_people) && account.role != Account::Role::assistant)
    add_merge_choices(call, account, data);
  return render_page(call, "person", std::move(data));
}

Response reset_password(const Call& call) {
  const std::string password = league::first_password();
  const Account account =
      league::reset_password(call.database, other_account_in_path(call, league::Right::reset_passwords).name, password);
  return redirect_to_slips(call, {{account, password}}, current_path(call.request), "saved");
}

Response rename_person(const Call& call) {
  if (const auto nickname = call.form.changed("nickname"))
    league::rename_account(call.database, account_in_path(call).name, *nickname);
  return redirect_back(call, "saved");
}

Response edit_person(const Call& call) {
  const Form& form = call.form;
  league::edit_account(call.database, account_in_path(call).name,
                       {form.changed("real_name"), form.changed("class"), form.changed("student_id")});
  return redirect_back(call, "saved");
}

Response merge_into_person(const Call& call) {
  if (!call.form.filled("from")) throw UsageError(Message{"person.merge.nobody"});
  league::merge_people(call.database, call.form.text("from"), account_in_path(call).name);
  return redirect_back(call, "merged");
}

template <bool kDisabled>
Response disable_person(const Call& call) {
  league::set_disabled(call.database, other_account_in_path(call).name, kDisabled);
  return redirect_back(call, "saved");
}

Response delete_person(const Call& call) {
  league::delete_account(call.database, other_account_in_path(call).name, referee::ProgramCache());
  const auto league = default_league(call);
  return redirect(call, league ? path_of(*league) + "/class" : "organiser", "deleted");
}

Response change_person(const Call& call) {
  if (call.form.text("action") == "reset") return reset_password(call);
  expect_right(call, league::Right::manage_people);
  return run_action(call, {{"rename", rename_person},
                           {"edit", edit_person},
                           {"merge", merge_into_person},
                           {"disable", disable_person<true>},
                           {"enable", disable_person<false>},
                           {"delete", delete_person}});
}

}  // namespace

std::vector<Page> person_pages() {
  return {
      Page{"/accounts/{id}", league::Right::read_work, person, change_person, Route::Workload::passwords}.changed_by(
          league::Right::reset_passwords)};
}

}  // namespace liga::web
