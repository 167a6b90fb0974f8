#include "liga/league/entrants/entrant_changes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "ladder/ladder.hpp"
#include "liga/core/assert.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/league/leagues/history.hpp"
#include "liga/league/leagues/permissions.hpp"
#include "liga/league/milestones/attempts.hpp"
#include "liga/league/standings/standings.hpp"
#include "liga/store/fixtures.hpp"
#include "liga/store/removal.hpp"
#include "liga/store/series.hpp"
#include "liga/store/submissions.hpp"
#include "liga/store/teams.hpp"
#include "standings/counted_results.hpp"

namespace liga::league {
namespace {

void expect_not_house(const Entrant& entrant) {
  if (entrant.status == Entrant::Status::house) throw Refusal(Message{"entrant.house", {{"name", entrant.name}}});
}

// Gives `into` the results of `from` in every series but the rounds in which it has its own. Gives the series that
// changed, and sets `kept_any` if there were such rounds.
std::vector<Series> move_results(Database& database, const Entrant& from, EntrantId into, bool& kept_any) {
  const std::vector<SeriesId> own = store::series_entered(database, into);
  std::vector<Series> moved;
  for (const SeriesId id : store::series_entered(database, from.id)) {
    Series series = store::series(database, id);
    const bool is_round = series.kind == Series::Kind::round;
    if (is_round && series.open())
      throw Refusal(Message{"entrant.in_round", {{"name", from.name}, {"round", series.number}}});
    if (is_round && std::ranges::count(own, id) != 0) {
      kept_any = true;
      continue;
    }
    store::move_results(database, id, from.id, into);
    moved.push_back(std::move(series));
  }
  return moved;
}

}  // namespace

bool is_anonymous(Database& database, const Entrant& entrant) {
  const auto has_source = [](const Submission& sent) { return !sent.filename.empty(); };
  return !entrant.is_owned() && entrant.status != Entrant::Status::active &&
         std::ranges::none_of(store::submissions_of(database, entrant.id), has_source);
}

std::optional<Entrant> team_instead_of(Database& database, const Entrant& entrant) {
  return entrant.account ? team_entrant_of(database, *entrant.account, entrant.league) : std::nullopt;
}

void set_status(Database& database, EntrantId entrant, Entrant::Status status) {
  Transaction transaction(database);
  Entrant changed = store::entrant(database, entrant);
  expect_not_house(changed);
  if (status == Entrant::Status::active && is_anonymous(database, changed)) {
    if (changed.status == Entrant::Status::withdrawn)
      throw Refusal(Message{"entrant.anonymous", {{"name", changed.name}}});
    status = Entrant::Status::withdrawn;
  }
  if (const auto team = team_instead_of(database, changed);
      team && changed.account && status == Entrant::Status::active) {
    if (changed.status == Entrant::Status::withdrawn)
      throw Refusal(Message{"team.plays_instead", {{"name", changed.name}, {"team", team->name}}});
    status = Entrant::Status::withdrawn;
    store::set_withdrew_own(database, team->id, *changed.account);
  }
  if (std::exchange(changed.status, status) != status)
    note_in_history(
        database,
        {.league = changed.league, .what = {"history.entrant." + std::string(name_of(status))}, .entrant = entrant});
  store::update_entrant(database, changed);
  for (const Series& round : store::series_of(database, changed.league, Series::Kind::round))
    recount_entrant(database, round, entrant);
  update_ladder(database, changed);
  queue_attempts(database, changed);
  export_season(database, changed.league);
  transaction.commit();
}

void merge_entrants(Database& database, EntrantId from, EntrantId into) {
  Transaction transaction(database);
  Entrant leaving = store::entrant(database, from);
  Entrant staying = store::entrant(database, into);
  LIGA_ASSERT(from != into && leaving.league == staying.league);
  for (const Entrant* entrant : {&leaving, &staying}) {
    expect_not_house(*entrant);
    if (entrant->status == Entrant::Status::disqualified && leaving.status != staying.status)
      throw Refusal(Message{"entrant.merge_disqualified", {{"name", entrant->name}}});
  }

  store::drop_unplayed_of_entrant(database, from);
  bool keeps_results = false;
  const std::vector<Series> changed = move_results(database, leaving, into, keeps_results);
  store::move_submissions(database, from, into);
  staying.current = std::max(staying.current, leaving.current);
  store::update_entrant(database, staying);

  leaving.current.reset();
  leaving.account.reset();
  leaving.name = fmt::format("merged {}", number_of(from));
  while (store::find_entrant(database, leaving.league, leaving.name)) leaving.name += "'";
  if (leaving.status == Entrant::Status::active) leaving.status = Entrant::Status::withdrawn;
  store::update_entrant(database, leaving);
  for (const Series& series : changed) recount_series(database, series);
  if (!keeps_results) store::delete_entrant(database, from);

  update_ladder(database, staying);
  queue_attempts(database, staying);
  export_season(database, staying.league);
  transaction.commit();
}

bool remove_if_unused(Database& database, EntrantId entrant) {
  Transaction transaction(database);
  const auto is_refused = [](const Submission& sent) { return sent.status == Submission::Status::refused; };
  const Entrant found = store::entrant(database, entrant);
  if (found.is_owned() || found.status != Entrant::Status::active ||
      !std::ranges::all_of(store::submissions_of(database, entrant), is_refused))
    return false;
  store::delete_entrant(database, entrant);
  transaction.commit();
  return true;
}

}  // namespace liga::league
