#include "liga/league/status/progress.hpp"

#include <algorithm>
#include <vector>

#include "liga/league/exports/json.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/league/leagues/notice.hpp"
#include "liga/league/leagues/permissions.hpp"
#include "liga/league/rounds/schedules.hpp"
#include "liga/store/accounts.hpp"
#include "liga/store/insights.hpp"
#include "liga/store/submissions.hpp"
#include "liga/store/teams.hpp"

namespace liga::league {
namespace {

Audience audience_among(const std::vector<League>& leagues, const std::optional<Account>& reader) {
  Audience audience;
  for (const League& league : leagues) {
    if (!may_see(league, reader)) audience.hidden.insert(league.id);
  }
  return audience;
}

// Returns what a league's public pages are made from, apart from its series and its queue.
Json state_of(Database& database, const League& league) {
  Json state = Json::array({json_of(league)});
  for (const Entrant& entrant : entrants_in(database, league.id)) {
    state.push_back(json_of(entrant));
    state.push_back(entrant.members);
    state.push_back(store::invited_to(database, entrant.id));
  }
  state.push_back(store::count_attempts(database, league.id, Comparison::Status::playing));
  for (const Schedule& schedule : schedules_of(database, league.id)) state.push_back(iso_time(schedule.next_at));
  return state;
}

}  // namespace

Audience audience_of(Database& database, const std::optional<Account>& reader) {
  return audience_among(all_leagues(database), reader);
}

std::set<Audience> all_audiences(Database& database) {
  const std::vector<League> leagues = all_leagues(database);
  std::set<Audience> all = {Audience(), audience_among(leagues, std::nullopt)};
  // Accounts differ only where a closed league is kept to some classes.
  if (audience_among(leagues, Account()).hidden.empty()) return all;
  for (const Account& account : store::accounts(database)) all.insert(audience_among(leagues, account));
  return all;
}

LiveProgress progress_for(Database& database, const Audience& audience) {
  const Transaction snapshot(database, Transaction::For::reading);
  std::vector<League> leagues = all_leagues(database);
  const bool hides_any =
      std::erase_if(leagues, [&](const League& each) { return audience.hidden.contains(each.id); }) > 0;
  LiveProgress progress;
  Json state = Json::array();
  Backlog left;
  for (const League& league : leagues) {
    if (hides_any) state.push_back(state_of(database, league));
    for (const auto kind : {Series::Kind::round, Series::Kind::ladder, Series::Kind::practice}) {
      for (const Series& series : store::series_of(database, league.id, kind)) {
        progress.series[series.id] = {{"league", league.name},   {"kind", name_of(kind)},
                                      {"number", series.number}, {"status", name_of(series.status)},
                                      {"played", series.played}, {"fixtures", series.planned}};
        left.fixtures += series.open() ? series.planned - series.played - series.set_aside : 0;
        state.push_back({name_of(series.status), series.planned, series.played, series.set_aside});
      }
    }
  }
  for (const Submission& submission : store::undecided_submissions(database)) {
    if (std::ranges::count(leagues, store::entrant(database, submission.entrant).league, &League::id) == 0) continue;
    ++left.submissions;
    state.push_back({number_of(submission.id), name_of(submission.status)});
  }
  progress.queue = {
      {"paused", is_paused(database)}, {"submissions_waiting", left.submissions}, {"fixtures_waiting", left.fixtures}};
  if (hides_any) {
    const Notice said = notice(database);
    state.push_back(Json::array({progress.queue, said.announcement, said.contact}));
    progress.partial_state = dump(state);
  }
  return progress;
}

std::string activity_for(Database& database, const Audience& audience, const Activity& activity) {
  Json shown = Json::array({activity.trouble});
  for (const Activity::Running& running : activity.running) {
    const auto series = store::find_series(database, running.series);
    if (series && !audience.hidden.contains(series->league))
      shown.push_back({number_of(running.series), running.number});
  }
  return dump(shown);
}

bool has_closed_league(Database& database) {
  return !std::ranges::all_of(all_leagues(database), [](const League& each) { return may_see(each, std::nullopt); });
}

}  // namespace liga::league
