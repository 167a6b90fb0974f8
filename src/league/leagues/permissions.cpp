#include "liga/league/leagues/permissions.hpp"

#include <algorithm>

#include "liga/league/leagues/database.hpp"
#include "liga/league/leagues/members.hpp"

namespace liga::league {
namespace {

Grant::Extent extent_for(const std::optional<Account>& reader, Right right) {
  const Grant& grant = kGrants[static_cast<std::size_t>(right)];
  if (!reader) return grant.visitor;
  if (reader->organises()) return grant.organiser;
  return reader->is_staff() ? grant.assistant : grant.contestant;
}

std::optional<Entrant> one_in(std::vector<Entrant> entrants, LeagueId league) {
  const auto found = std::ranges::find(entrants, league, &Entrant::league);
  return found == entrants.end() ? std::nullopt : std::optional(std::move(*found));
}

}  // namespace

bool may(const std::optional<Account>& reader, Right right, std::optional<LeagueId> league) {
  const Grant::Extent extent = extent_for(reader, right);
  if (extent != Grant::assisted || !reader) return extent == Grant::yes;
  return league ? std::ranges::count(reader->assisted, *league) != 0 : !reader->assisted.empty();
}

void expect_right(const Account& account, Right right, const League& league) {
  if (!may(account, right, league.id))
    throw Forbidden(Message{"right.lacking", {{"right", std::string(name_of(right))}}});
  if (right == Right::take_part && !account.organises() && !is_member(league, account.school_class)) {
    throw Forbidden(
        Message{"members.only",
                {{"league", league.name}, {"classes", league.settings.word("members")}, {"name", account.name}}});
  }
}

bool may_over(Database& database, const Account& reader, Right right, const Account& person) {
  if (extent_for(reader, right) != Grant::assisted) return may(reader, right);
  return !person.is_staff() && std::ranges::any_of(reader.assisted, [&](LeagueId league) {
    return is_member(league_by_id(database, league), person.school_class) || entrant_of(database, person, league);
  });
}

bool may_see(const League& league, const std::optional<Account>& reader) {
  return league.settings.word("visitors") == "welcome" || may(reader, Right::read_work, league.id) ||
         (reader && is_member(league, reader->is_staff() ? "" : reader->school_class));
}

bool may_see_private(const Entrant& entrant, const std::optional<Account>& reader) {
  const Right needed = entrant.status == Entrant::Status::house ? Right::manage_league : Right::read_work;
  return reader && (entrant.belongs_to(reader->id) || may(reader, needed, entrant.league));
}

bool may_choose(const League& league, const Entrant& entrant, const Account& account) {
  if (entrant.status == Entrant::Status::house) return false;
  return may(account, Right::manage_league, league.id) ||
         (entrant.belongs_to(account.id) && entrant.status == Entrant::Status::active &&
          !is_past_deadline(league, time_now()));
}

void expect_own(const Entrant& entrant, const Account& account) {
  if (!entrant.belongs_to(account.id) && !may(account, Right::manage_league, entrant.league))
    throw Forbidden(Message{"submission.not_yours"});
}

void expect_in_play(const Entrant& entrant) {
  if (entrant.status != Entrant::Status::active)
    throw Forbidden(Message{"entrant.out", {{"status", std::string(name_of(entrant.status))}}});
}

std::optional<Entrant> entrant_of(Database& database, const Account& account, LeagueId league) {
  auto team = team_entrant_of(database, account.id, league);
  return team ? team : own_entrant_of(database, account.id, league);
}

std::optional<Entrant> team_entrant_of(Database& database, AccountId account, LeagueId league) {
  return one_in(store::teams_of(database, account), league);
}

std::optional<Entrant> own_entrant_of(Database& database, AccountId account, LeagueId league) {
  return one_in(store::entrants_of(database, account), league);
}

}  // namespace liga::league
