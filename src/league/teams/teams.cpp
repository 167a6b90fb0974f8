#include "liga/league/teams/teams.hpp"

#include <nlohmann/json.hpp>

#include <ranges>

#include "liga/core/spelling.hpp"
#include "liga/league/entrants/entrant_changes.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/league/leagues/history.hpp"
#include "liga/store/accounts.hpp"
#include "liga/store/removal.hpp"
#include "liga/store/submissions.hpp"
#include "liga/store/teams.hpp"

namespace liga::league {
namespace {

std::vector<Account> accounts_with(Database& database, const std::vector<AccountId>& ids) {
  std::vector<Account> found;
  for (const AccountId id : ids) {
    if (auto account = store::find_account(database, id)) found.push_back(std::move(*account));
  }
  return found;
}

void note_member(Database& database, const Entrant& team, const Account& account, const char* code) {
  note_in_history(database, {team.league, {code, {{"team", team.name}}}, account.id});
}

// Returns whether the account's own entrant was withdrawn when it joined.
bool take_out(Database& database, const Entrant& team, const Account& account) {
  const bool withdrew_own = store::end_membership(database, team.id, account.id);
  note_member(database, team, account, "history.team_left");
  if (team.members.size() > 1) return withdrew_own;
  for (const AccountId invited : store::invited_to(database, team.id))
    store::delete_invitation(database, team.id, invited);
  if (store::submissions_of(database, team.id).empty()) {
    store::delete_entrant(database, team.id);
  } else if (team.status == Entrant::Status::active) {
    set_status(database, team.id, Entrant::Status::withdrawn);
  }
  return withdrew_own;
}

void put_in(Database& database, const Entrant& team, const Account& account, Time since) {
  const std::optional<Entrant> playing = entrant_of(database, account, team.league);
  if (playing && playing->id == team.id) return;
  if (playing && playing->status == Entrant::Status::disqualified)
    throw Forbidden(Message{"team.disqualified", {{"name", playing->name}}});
  store::Membership membership{team.id, account.id, since};
  if (playing && playing->is_team) {
    membership.withdrew_own = take_out(database, *playing, account);
  } else if (playing && playing->status == Entrant::Status::active) {
    set_status(database, playing->id, Entrant::Status::withdrawn);
    membership.withdrew_own = true;
  }
  store::add_membership(database, membership);
  for (const EntrantId inviting : store::teams_inviting(database, account.id, team.league))
    store::delete_invitation(database, inviting, account.id);
  note_member(database, team, account, "history.team_joined");
}

std::string free_team_name(Database& database, std::string_view typed) {
  std::string name = validated_entrant_name(typed);
  if (store::find_account(database, name)) throw Refusal(Message{"team.name_of_account", {{"name", name}}});
  return name;
}

}  // namespace

Team team_from(Database& database, Entrant entrant) {
  std::vector<Account> members = accounts_with(database, entrant.members);
  std::vector<Account> invited = accounts_with(database, store::invited_to(database, entrant.id));
  return {std::move(entrant), std::move(members), std::move(invited)};
}

std::vector<Team> teams_in(Database& database, LeagueId league) {
  std::vector<Team> teams;
  for (Entrant& entrant : store::entrants(database, league)) {
    if (entrant.is_team) teams.push_back(team_from(database, std::move(entrant)));
  }
  return teams;
}

Entrant team_named(Database& database, LeagueId league, std::string_view name) {
  if (auto found = store::find_entrant(database, league, name); found && found->is_team) return std::move(*found);
  std::vector<Entrant> teams = store::entrants(database, league);
  std::erase_if(teams, [](const Entrant& entrant) { return !entrant.is_team; });
  throw UsageError(no_such("team", name, names_of(teams)));
}

Json json_of(const Team& team) {
  return {{"name", team.entrant.name},
          {"status", name_of(team.entrant.status)},
          {"members", names_of(team.members)},
          {"invited", names_of(team.invited)}};
}

Entrant add_to_team(Database& database, const League& league, std::string_view name,
                    const std::vector<Account>& joining) {
  expect_not_archived(league);
  if (joining.empty()) throw UsageError(Message{"team.nobody"});
  Transaction transaction(database);
  Entrant team{.league = league.id, .name = free_team_name(database, name)};
  if (auto known = store::find_entrant(database, league.id, team.name)) {
    if (is_anonymous(database, *known)) throw Refusal(Message{"name.taken", {{"name", known->name}}});
    team = std::move(*known);
  } else {
    team.id = store::add_entrant(database, team);
  }
  const bool was_team = std::exchange(team.is_team, true);
  store::update_entrant(database, team);
  for (const Account& account : joining) {
    if (account.is_staff()) throw Forbidden(Message{"team.staff", {{"name", account.name}}});
    expect_right(account, Right::take_part, league);
    // Whatever the entrant sent before it became a team is its founders' work.
    put_in(database, team, account, was_team ? time_now() : Time());
  }
  if (was_team && team.members.empty() && team.status == Entrant::Status::withdrawn)
    set_status(database, team.id, Entrant::Status::active);
  team = store::entrant(database, team.id);
  transaction.commit();
  return team;
}

void remove_from_team(Database& database, EntrantId team, const Account& account) {
  Transaction transaction(database);
  const Entrant left = store::entrant(database, team);
  if (!left.is_team || !left.belongs_to(account.id))
    throw Refusal(Message{"team.not_member", {{"name", account.name}, {"team", left.name}}});
  const bool withdrew_own = take_out(database, left, account);
  const std::optional<Entrant> own = own_entrant_of(database, account.id, left.league);
  if (withdrew_own && own && own->status == Entrant::Status::withdrawn)
    set_status(database, own->id, Entrant::Status::active);
  transaction.commit();
}

void rename_teams(Database& database, const std::map<EntrantId, std::string>& new_names) {
  Transaction transaction(database);
  std::vector<Entrant> teams;
  for (const EntrantId id : std::views::keys(new_names)) {
    Entrant unnamed = teams.emplace_back(store::entrant(database, id));
    unnamed.name = SecretKey::random().hex();
    store::update_entrant(database, unnamed);
  }
  for (Entrant& team : teams) {
    const std::string old_name = std::exchange(team.name, free_team_name(database, new_names.at(team.id)));
    if (const auto taken = store::find_entrant(database, team.league, team.name))
      throw Refusal(Message{"name.taken", {{"name", taken->name}}});
    store::update_entrant(database, team);
    if (team.name != old_name)
      note_in_history(database, {team.league, {"history.team_renamed", {{"from", old_name}, {"to", team.name}}}});
  }
  transaction.commit();
}

Entrant rename_team(Database& database, EntrantId team, std::string_view name) {
  rename_teams(database, {{team, std::string(name)}});
  return store::entrant(database, team);
}

}  // namespace liga::league
