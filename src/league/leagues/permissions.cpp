#include "liga/league/leagues/permissions.hpp"

#include "liga/league/leagues/database.hpp"

namespace liga::league {

bool may_see(const League& league, const std::optional<Account>& reader) {
  return reader || league.settings.word("visitors") == "welcome";
}

bool may_see_private(const Entrant& entrant, const std::optional<Account>& reader) {
  return reader && (reader->organises() || entrant.account == reader->id);
}

bool may_choose(const League& league, const Account& account) {
  return account.organises() || !is_past_deadline(league, time_now());
}

void expect_in_play(const Entrant& entrant) {
  if (entrant.status != Entrant::Status::active)
    throw Forbidden(Message{"entrant.out", {{"status", std::string(name_of(entrant.status))}}});
}

std::optional<Entrant> entrant_of(Database& database, const Account& account, LeagueId league) {
  for (Entrant& entrant : store::entrants_of(database, account.id)) {
    if (entrant.league == league) return std::move(entrant);
  }
  return std::nullopt;
}

}  // namespace liga::league
