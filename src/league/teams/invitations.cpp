#include "liga/league/teams/invitations.hpp"

#include "liga/core/unicode.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/league/leagues/members.hpp"
#include "liga/league/leagues/quotas.hpp"
#include "liga/store/accounts.hpp"
#include "liga/store/teams.hpp"

namespace liga::league {
namespace {

constexpr std::int64_t kMostTeamsADay = 3;

// Someone who is withdrawn or disqualified must not get back into play by changing teams.
void expect_free_to_change(Database& database, const Account& account, const League& league) {
  expect_right(account, Right::take_part, league);
  if (!may_change_teams(league)) throw Forbidden(Message{"team.fixed"});
  if (const auto playing = entrant_of(database, account, league.id)) expect_in_play(*playing);
}

// A new team has new daily limits, so nobody may go through teams without end.
void expect_few_teams_today(Database& database, const Account& account, const League& league) {
  const auto is_recent = [](const store::Membership& each) { return each.left_at > time_now() - kDay; };
  if (std::ranges::count_if(store::memberships_of(database, account.id, league.id), is_recent) >= kMostTeamsADay)
    throw QuotaExceeded({"team.too_often", {{"most", kMostTeamsADay}}}, std::chrono::hours(1));
}

Team own_team(Database& database, const Account& account, const League& league) {
  expect_free_to_change(database, account, league);
  auto team = team_of(database, account, league.id);
  if (!team) throw Refusal(Message{"team.none"});
  return std::move(*team);
}

void expect_place_among(std::size_t taken, const League& league) {
  const std::int64_t most = league.settings.number("team_size");
  if (std::cmp_greater_equal(taken, most)) throw Refusal(Message{"team.full", {{"most", most}}});
}

// Deletes the invitation, and returns its team.
Entrant take_invitation(Database& database, const Account& account, const League& league, std::string_view name) {
  auto team = store::find_entrant(database, league.id, name);
  if (!team || !store::delete_invitation(database, team->id, account.id))
    throw Refusal(Message{"team.not_invited", {{"team", excerpt(name)}}});
  return std::move(*team);
}

}  // namespace

bool may_change_teams(const League& league) {
  return league.settings.number("team_size") > 1 && !league.archived && !is_past_deadline(league, time_now());
}

std::optional<Team> team_of(Database& database, const Account& account, LeagueId league) {
  auto playing = entrant_of(database, account, league);
  return playing && playing->is_team ? std::optional(team_from(database, std::move(*playing))) : std::nullopt;
}

std::vector<Team> teams_inviting(Database& database, const Account& account, LeagueId league) {
  std::vector<Team> teams;
  for (const EntrantId id : store::teams_inviting(database, account.id, league))
    teams.push_back(team_from(database, store::entrant(database, id)));
  return teams;
}

void found_team(Database& database, const Account& account, const League& league, std::string_view name) {
  Transaction transaction(database);
  expect_free_to_change(database, account, league);
  if (const auto team = team_of(database, account, league.id))
    throw Refusal(Message{"team.already", {{"name", account.name}, {"team", team->entrant.name}}});
  if (const auto taken = store::find_entrant(database, league.id, validated_entrant_name(name)))
    throw Refusal(Message{"name.taken", {{"name", taken->name}}});
  expect_few_teams_today(database, account, league);
  add_to_team(database, league, name, {account});
  transaction.commit();
}

void leave_team(Database& database, const Account& account, const League& league) {
  Transaction transaction(database);
  remove_from_team(database, own_team(database, account, league).entrant.id, account);
  transaction.commit();
}

void invite(Database& database, const Account& account, const League& league, std::string_view nickname) {
  Transaction transaction(database);
  const Team team = own_team(database, account, league);
  // The refusal is the same for everyone who cannot be invited, so that it tells nothing of them.
  const auto guest = store::find_account(database, nickname);
  if (!guest || guest->is_staff() || guest->disabled || !is_member(league, guest->school_class))
    throw UsageError(Message{"team.no_such_pupil", {{"name", excerpt(nickname)}}});
  if (team.entrant.belongs_to(guest->id))
    throw Refusal(Message{"team.already", {{"name", guest->name}, {"team", team.entrant.name}}});
  if (std::ranges::count(team.invited, guest->id, &Account::id) != 0) return;
  expect_place_among(team.members.size() + team.invited.size(), league);
  store::put_invitation(database, team.entrant.id, guest->id);
  transaction.commit();
}

void withdraw_invitation(Database& database, const Account& account, const League& league, std::string_view nickname) {
  Transaction transaction(database);
  const EntrantId team = own_team(database, account, league).entrant.id;
  if (const auto guest = store::find_account(database, nickname)) store::delete_invitation(database, team, guest->id);
  transaction.commit();
}

void accept_invitation(Database& database, const Account& account, const League& league, std::string_view team) {
  Transaction transaction(database);
  expect_free_to_change(database, account, league);
  const Entrant joined = take_invitation(database, account, league, team);
  expect_in_play(joined);
  expect_place_among(joined.members.size(), league);
  expect_few_teams_today(database, account, league);
  add_to_team(database, league, joined.name, {account});
  transaction.commit();
}

void decline_invitation(Database& database, const Account& account, const League& league, std::string_view team) {
  take_invitation(database, account, league, team);
}

}  // namespace liga::league
