#include "accounts/import_teams.hpp"

#include <algorithm>
#include <ranges>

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

void plan_change(Database& database, const League& league, PlannedRow& row) {
  const auto playing = row.account ? entrant_of(database, {.id = *row.account}, league.id) : std::nullopt;
  const std::string earlier_team = playing && playing->is_team ? playing->name : "";
  if (name_key(earlier_team) == name_key(row.team)) return;
  if (playing && playing->status == Entrant::Status::disqualified)
    throw Refusal(Message{"class_list.row", {{"row", row.row}}},
                  Forbidden(Message{"team.disqualified", {{"name", playing->name}}}));
  row.team_changes.push_back({league.name, earlier_team});
  if (row.account) row.outcome = PlannedRow::Outcome::changed;
}

// A team whose members all get one new name is renamed, if that name is free or is given up in the same way.
void plan_renames(Database& database, const League& league, ImportPlan& plan) {
  std::map<std::pair<std::string, std::string>, std::vector<TeamChange*>> moves;  // by the keys of both names
  for (PlannedRow& row : plan.rows) {
    for (TeamChange& change : row.team_changes) {
      if (change.league == league.name && !change.earlier_team.empty())
        moves[{name_key(change.earlier_team), name_key(row.team)}].push_back(&change);
    }
  }
  std::set<std::string> wanted;
  std::erase_if(moves, [&](const auto& move) {
    return move.second.size() != team_named(database, league.id, move.second.front()->earlier_team).members.size() ||
           !wanted.insert(move.first.second).second;
  });
  const auto wants_kept_name = [&](const auto& move) {
    const auto gives_it_up = [&](const auto& other) { return other.first.first == move.first.second; };
    return store::find_entrant(database, league.id, move.first.second) && std::ranges::none_of(moves, gives_it_up);
  };
  for (auto kept = moves.end(); (kept = std::ranges::find_if(moves, wants_kept_name)) != moves.end();)
    moves.erase(kept);
  for (TeamChange* change : std::views::values(moves) | std::views::join) change->is_rename = true;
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
    for (const League& league : entered) plan_change(database, league, row);
  }
  for (const League& league : leagues) plan_renames(database, league, plan);
}

void store_teams(Database& database, const ImportPlan& plan) {
  for (const League& league : all_leagues(database)) {
    std::map<EntrantId, std::string> new_names;
    std::map<std::string, ListedTeam> teams;
    for (const PlannedRow& row : plan.rows) {
      const auto change = std::ranges::find(row.team_changes, league.name, &TeamChange::league);
      if (change == row.team_changes.end()) continue;
      if (change->is_rename) new_names.emplace(team_named(database, league.id, change->earlier_team).id, row.team);
      ListedTeam& team = teams.try_emplace(name_key(row.team), ListedTeam{row.team}).first->second;
      team.joining.push_back(account_named(database, row.after.nickname));
    }
    rename_teams(database, new_names);
    for (const auto& [name, joining] : std::views::values(teams)) add_to_team(database, league, name, joining);
  }
}

}  // namespace liga::league
