#include "liga/league/accounts/people.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include "liga/core/names.hpp"
#include "liga/core/spelling.hpp"
#include "liga/core/unicode.hpp"
#include "liga/league/entrants/entrant_changes.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/league/leagues/history.hpp"
#include "liga/league/leagues/permissions.hpp"
#include "liga/league/teams/teams.hpp"
#include "liga/store/accounts.hpp"
#include "liga/store/drafts.hpp"
#include "liga/store/teams.hpp"

namespace liga::league {
namespace {

// Returns the name that `typed` is most likely a misspelling of. A real name comes with its nickname.
std::string nearest_person(Database& database, std::string_view typed) {
  std::map<std::string, std::string> by_spelling;
  for (const std::string& name : unowned_entrants(database)) by_spelling.emplace(without_accents(name), name);
  std::vector<Account> accounts = store::accounts(database);
  if (!std::ranges::all_of(accounts, &Account::is_staff)) std::erase_if(accounts, std::mem_fn(&Account::is_staff));
  for (const Account& account : accounts) {
    by_spelling.emplace(without_accents(account.name), account.name);
    if (account.real_name.empty()) continue;
    const std::string plain = without_accents(account.real_name);
    std::string shown = account.real_name + " (" + account.name + ")";
    if (person_key(plain) == person_key(without_accents(typed))) return shown;
    by_spelling.emplace(plain, shown);
  }
  const auto spellings = std::views::keys(by_spelling);
  return by_spelling.at(nearest(without_accents(typed), {spellings.begin(), spellings.end()}));
}

bool is_unowned(Database& database, const Entrant& entrant) {
  return !entrant.is_owned() && entrant.status != Entrant::Status::house && !is_anonymous(database, entrant);
}

void take_over_account(Database& database, const Account& leaving, Account& staying) {
  if (leaving.id == staying.id) throw Refusal(Message{"merge.same", {{"name", staying.name}}});
  if (leaving.is_staff()) throw Refusal(Message{"merge.organiser", {{"name", leaving.name}}});
  if (!leaving.student_id.empty() && !staying.student_id.empty())
    throw Refusal(Message{"merge.two_ids", {{"from", leaving.name}, {"into", staying.name}}});
  for (const Entrant& team : store::teams_of(database, leaving.id)) {
    const std::optional<Entrant> playing = entrant_of(database, staying, team.league);
    if (playing && playing->is_team && playing->id != team.id)
      throw Refusal(Message{"merge.two_teams", {{"one", team.name}, {"other", playing->name}}});
    if (staying.is_staff()) throw Forbidden(Message{"team.staff", {{"name", staying.name}}});
    if (team.belongs_to(staying.id)) remove_from_team(database, team.id, leaving);
  }
  store::reassign_account_rows(database, leaving.id, staying.id);
  for (Entrant& entrant : store::entrants_of(database, leaving.id)) give_entrant(database, std::move(entrant), staying);
  store::move_drafts(database, leaving.id, staying.id);
  store::delete_account(database, leaving.id);
  for (const auto field : {&Account::real_name, &Account::school_class, &Account::student_id}) {
    if ((staying.*field).empty()) staying.*field = leaving.*field;
  }
  store::update_account(database, staying);
}

// A merge can leave someone both in a team and with a program of their own in play.
void withdraw_beside_teams(Database& database, const Account& account) {
  for (const Entrant& team : store::teams_of(database, account.id)) {
    const std::optional<Entrant> own = own_entrant_of(database, account.id, team.league);
    if (!own || own->status != Entrant::Status::active) continue;
    set_status(database, own->id, Entrant::Status::withdrawn);
    store::set_withdrew_own(database, team.id, account.id);
  }
}

void take_over_entrants(Database& database, std::string_view name, const Account& staying) {
  std::vector<Entrant> entrants = entrants_called(database, name);
  std::erase_if(entrants, [&](const Entrant& entrant) { return !is_unowned(database, entrant); });
  if (entrants.empty())
    throw UsageError(Message{"merge.nobody", {{"name", excerpt(name)}, {"nearest", nearest_person(database, name)}}});
  for (Entrant& entrant : entrants) give_entrant(database, std::move(entrant), staying);
}

}  // namespace

std::string name_to_submit_under(Database& database, std::string_view typed, NewEntrant intent) {
  std::string name = public_name(database, typed);
  if (intent == NewEntrant::wanted) {
    if (name != typed) throw UsageError(Message{"name.private", {{"name", excerpt(typed)}, {"nickname", name}}});
    return name;
  }
  const auto is_listed = [](const Account& account) { return !account.is_staff() && !account.real_name.empty(); };
  if (!is_name_taken(database, name) && std::ranges::any_of(store::accounts(database), is_listed)) {
    throw UsageError(
        Message{"name.not_listed", {{"name", excerpt(typed)}, {"nearest", nearest_person(database, typed)}}});
  }
  return name;
}

std::vector<std::string> unowned_entrants(Database& database) {
  std::map<std::string, std::string> by_key;
  for (const League& league : store::leagues(database)) {
    for (const Entrant& entrant : store::entrants(database, league.id)) {
      if (is_unowned(database, entrant)) by_key.emplace(name_key(entrant.name), entrant.name);
    }
  }
  const auto names = std::views::values(by_key);
  return {names.begin(), names.end()};
}

void give_entrant(Database& database, Entrant entrant, const Account& account) {
  if (const auto own = own_entrant_of(database, account.id, entrant.league)) {
    if (own->id != entrant.id) merge_entrants(database, entrant.id, own->id);
    return;
  }
  const auto namesake = store::find_entrant(database, entrant.league, account.name);
  if (namesake && namesake->id != entrant.id) throw Refusal(Message{"name.taken", {{"name", account.name}}});
  entrant.account = account.id;
  entrant.name = account.name;
  store::update_entrant(database, entrant);
}

Account merge_people(Database& database, std::string_view from, std::string_view into) {
  Transaction transaction(database);
  Account staying = account_named(database, public_name(database, into));
  if (staying.role == Account::Role::assistant) throw Refusal(Message{"merge.assistant", {{"name", staying.name}}});
  const std::string name = public_name(database, from);
  if (const auto leaving = store::find_account(database, name)) {
    take_over_account(database, *leaving, staying);
  } else {
    take_over_entrants(database, name, staying);
  }
  withdraw_beside_teams(database, staying);
  note_in_history(database, {{}, {"history.account_merged"}, staying.id});
  transaction.commit();
  return staying;
}

}  // namespace liga::league
