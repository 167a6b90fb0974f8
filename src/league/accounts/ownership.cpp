#include "accounts/ownership.hpp"

#include "liga/league/entrants/entrant_changes.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/league/leagues/permissions.hpp"
#include "liga/store/accounts.hpp"

namespace liga::league {

void store_with_entrants(Database& database, const Account& account) {
  store::update_account(database, account);
  for (Entrant& entrant : store::entrants_of(database, account.id)) {
    entrant.name = account.name;
    store::update_entrant(database, entrant);
  }
}

void give_entrant(Database& database, Entrant entrant, const Account& account) {
  if (const auto own = entrant_of(database, account, entrant.league)) {
    if (own->id != entrant.id) merge_entrants(database, entrant.id, own->id);
    return;
  }
  const auto namesake = store::find_entrant(database, entrant.league, account.name);
  if (namesake && namesake->id != entrant.id) throw Refusal(Message{"name.taken", {{"name", account.name}}});
  entrant.account = account.id;
  entrant.name = account.name;
  store::update_entrant(database, entrant);
}

}  // namespace liga::league
