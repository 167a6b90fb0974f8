#include "liga/store/teams.hpp"

#include "query.hpp"

namespace liga::store {

void add_membership(Database& database, const Membership& membership) {
  execute(database, "insert into memberships values (?, ?, ?, null, ?)", membership.team, membership.account,
          membership.joined_at, membership.withdrew_own);
}

bool end_membership(Database& database, EntrantId team, AccountId account) {
  return scalar<int>(database, R"(
      update memberships set left_at = ? where entrant_id = ? and account_id = ? and left_at is null
      returning withdrew_own)",
                     time_now(), team, account) != 0;
}

void set_withdrew_own(Database& database, EntrantId team, AccountId account) {
  execute(database,
          "update memberships set withdrew_own = 1 where entrant_id = ? and account_id = ? and left_at is null", team,
          account);
}

std::vector<Membership> memberships_of(Database& database, AccountId account, LeagueId league) {
  const auto from_row = into_fields(&Membership::team, &Membership::account, &Membership::joined_at,
                                    &Membership::left_at, &Membership::withdrew_own);
  return rows(database, from_row, R"(
      select m.entrant_id, m.account_id, m.joined_at, m.left_at, m.withdrew_own
      from memberships m join entrants e on e.id = m.entrant_id
      where m.account_id = ? and e.league_id = ? order by m.rowid)",
              account, league);
}

std::vector<EntrantId> teams_only_of(Database& database, AccountId account) {
  return column<EntrantId>(
      database, "select entrant_id from memberships group by entrant_id having min(account_id = ?)", account);
}

void reassign_account_rows(Database& database, AccountId from, AccountId into) {
  for (const char* sql : {"update memberships set account_id = ?2 where account_id = ?1",
                          "update submissions set sender_id = ?2 where sender_id = ?1",
                          "update history set account_id = ?2 where account_id = ?1",
                          "update history set actor_id = ?2 where actor_id = ?1"})
    execute(database, sql, from, into);
}

void put_invitation(Database& database, EntrantId team, AccountId account) {
  execute(database, "insert or ignore into invitations values (?, ?)", team, account);
}

bool delete_invitation(Database& database, EntrantId team, AccountId account) {
  return execute(database, "delete from invitations where entrant_id = ? and account_id = ?", team, account) > 0;
}

std::vector<AccountId> invited_to(Database& database, EntrantId team) {
  return column<AccountId>(database, "select account_id from invitations where entrant_id = ?", team);
}

std::vector<EntrantId> teams_inviting(Database& database, AccountId account, LeagueId league) {
  return column<EntrantId>(database, R"(
      select e.id from invitations i join entrants e on e.id = i.entrant_id
      where i.account_id = ? and e.league_id = ? order by e.name_key)",
                           account, league);
}

}  // namespace liga::store
