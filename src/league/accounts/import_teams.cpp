#include "accounts/import_teams.hpp"

#include <algorithm>

#include "liga/core/names.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/league/teams/teams.hpp"
#include "liga/store/accounts.hpp"

namespace liga::league {
namespace {

std::vector<League> leagues_for_team(std::vector<League> leagues, std::optional<LeagueId> chosen,
                                     const std::string& school_class) {
  std::erase_if(leagues, [&](const League& league) { return league.archived || !is_member(league, school_class); });
  if (!chosen) return leagues;
  const bool takes_pupil = std::ranges::count(leagues, *chosen, &League::id) != 0;
  std::erase_if(leagues, [&](const League& league) {
    return takes_pupil ? league.id != chosen : league.settings.word("members") == "all";
  });
  return leagues;
}

bool is_pupils_row(const PlannedRow& row) {
  return row.outcome != PlannedRow::Outcome::skipped && row.outcome != PlannedRow::Outcome::undecided;
}

void expect_team_name(Database& database, const std::set<std::string>& nicknames, const PlannedRow& row) {
  try {
    if (nicknames.contains(name_key(validated_entrant_name(row.team))) || store::find_account(database, row.team))
      throw UsageError(Message{"team.name_of_account", {{"name", row.team}}});
  } catch (const UsageError& error) {
    throw Refusal(Message{"class_list.row", {{"row", row.row}}}, error);
  }
}

struct ListedTeam {
  std::string name;
  std::vector<Account> joining;
};

// Returns the team that has exactly these members, unless the list has more of its own for it.
std::optional<Entrant> team_to_rename(Database& database, const League& league, const ListedTeam& listed,
                                      const std::map<std::string, ListedTeam>& all) {
  auto team = entrant_of(database, listed.joining.front(), league.id);
  const bool is_same =
      team && team->is_team && team->members.size() == listed.joining.size() &&
      std::ranges::all_of(listed.joining, [&](const Account& each) { return team->belongs_to(each.id); });
  return is_same && !all.contains(name_key(team->name)) && !store::find_entrant(database, league.id, listed.name)
             ? team
             : std::nullopt;
}

}  // namespace

void plan_teams(Database& database, const ClassList& list, ImportPlan& plan) {
  const std::vector<League> leagues = all_leagues(database);
  std::set<std::string> nicknames;
  for (const PlannedRow& row : plan.rows) nicknames.insert(name_key(row.after.nickname));
  for (std::size_t i = 0; i < plan.rows.size(); ++i) {
    PlannedRow& row = plan.rows[i];
    row.team = list.pupils[i].team;
    if (row.team.empty() || !is_pupils_row(row)) continue;
    expect_team_name(database, nicknames, row);
    const std::vector<League> entered = leagues_for_team(leagues, list.league, row.after.school_class);
    row.has_no_league = entered.empty();
    for (const League& league : entered) {
      const auto team = store::find_entrant(database, league.id, row.team);
      if (!row.account || !team || !team->belongs_to(*row.account)) row.joins_in.push_back(league.name);
    }
    if (row.account && !row.joins_in.empty()) row.outcome = PlannedRow::Outcome::changed;
  }
}

void store_teams(Database& database, const ImportPlan& plan) {
  for (const League& league : all_leagues(database)) {
    std::map<std::string, ListedTeam> teams;
    for (const PlannedRow& row : plan.rows) {
      if (std::ranges::count(row.joins_in, league.name) == 0) continue;
      ListedTeam& team = teams.try_emplace(name_key(row.team), ListedTeam{row.team}).first->second;
      team.joining.push_back(account_named(database, row.after.nickname));
    }
    for (const auto& [key, listed] : teams) {
      if (const auto same = team_to_rename(database, league, listed, teams))
        rename_team(database, same->id, listed.name);
    }
    for (const auto& [key, listed] : teams) add_to_team(database, league, listed.name, listed.joining);
  }
}

}  // namespace liga::league
