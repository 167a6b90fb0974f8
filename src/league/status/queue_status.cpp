#include "liga/league/status/queue_status.hpp"

#include <nlohmann/json.hpp>

#include <cmath>
#include <set>

#include "liga/league/leagues/database.hpp"
#include "liga/league/leagues/permissions.hpp"
#include "liga/league/status/troubles.hpp"
#include "liga/store/submissions.hpp"

namespace liga::league {
namespace {

constexpr std::int64_t kMostListed = 200;
constexpr std::int64_t kSecondsForAVerdict = 2;

Json place_of(Database& database, const Series& series) {
  return {{"league", store::league(database, series.league).name},
          {"kind", name_of(series.kind)},
          {"round", series.kind == Series::Kind::round ? Json(series.number) : Json()}};
}

// Only an organiser is told the cause, because it may name the host's own files.
Json trouble_for(const std::optional<Account>& reader, const Activity& activity) {
  if (activity.trouble.empty()) return nullptr;
  return reader && reader->organises() ? activity.trouble
                                       : "the league's machine is in trouble, and will go on by itself";
}

// Only an organiser is told the workers' trouble, because it may name the host's own servers.
Json workers_for(const std::optional<Account>& reader, const WorkerPool& worker_pool) {
  Json workers = json_of(worker_pool);
  if (!worker_pool.trouble.empty() && !(reader && reader->organises()))
    workers["workers_trouble"] = "the other machines are in trouble";
  return workers;
}

// Returns null while there are fixtures to play and the pace is unknown.
Json seconds_for(std::int64_t fixtures, double fixtures_a_second) {
  if (fixtures == 0) return 0;
  if (fixtures_a_second <= 0) return nullptr;
  return std::llround(std::ceil(static_cast<double>(fixtures) / fixtures_a_second));
}

}  // namespace

Json queue_status(Database& database, const Activity& activity, const std::optional<Account>& reader, Locale locale) {
  const Transaction snapshot(database, Transaction::For::reading);
  std::set<LeagueId> hidden;
  for (const League& league : all_leagues(database)) {
    if (!may_see(league, reader)) hidden.insert(league.id);
  }
  Json running = Json::array();
  for (const Activity::Running& each : activity.running) {
    const auto series = store::find_series(database, each.series);
    if (!series || hidden.contains(series->league)) continue;
    running.emplace_back(place_of(database, *series)).update({{"fixture", each.number}, {"bots", each.bots}});
  }
  Backlog left;
  Json submissions = Json::array();
  for (const Submission& submission : store::undecided_submissions(database)) {
    const Entrant entrant = store::entrant(database, submission.entrant);
    if (hidden.contains(entrant.league) || ++left.submissions > kMostListed) continue;
    submissions.push_back({{"id", number_of(submission.id)},
                           {"league", store::league(database, entrant.league).name},
                           {"entrant", entrant.name},
                           {"status", name_of(submission.status)},
                           {"seconds_left", kSecondsForAVerdict * left.submissions}});
  }
  Json open = Json::array();
  for (const Series& series : store::open_series(database)) {
    if (hidden.contains(series.league)) continue;
    const std::int64_t waiting = series.planned - series.played - series.set_aside;
    left.fixtures += waiting;
    if (waiting == 0 && series.set_aside == 0 && series.kind != Series::Kind::round) continue;
    open.emplace_back(place_of(database, series))
        .update({{"waiting", waiting}, {"played", series.played}, {"set_aside", series.set_aside}});
  }
  Json stopped = Json::array();
  for (const Trouble& trouble : troubles(database)) {
    if (hidden.contains(trouble.league)) continue;
    stopped.push_back({{"league", store::league(database, trouble.league).name},
                       {"round", trouble.round ? Json(*trouble.round) : Json()},
                       {"judge", trouble.is_of_judge},
                       {"message", trouble.what.text(locale)},
                       {"cause", reader && reader->organises() ? text_of(trouble.cause, locale) : ""}});
  }
  const bool paused = is_paused(database) || !activity.trouble.empty();
  Json status = {{"paused", paused},
                 {"trouble", trouble_for(reader, activity)},
                 {"troubles", stopped},
                 {"submissions_waiting", left.submissions},
                 {"fixtures_waiting", left.fixtures},
                 {"seconds_left", seconds_for(left.fixtures, paused ? 0 : activity.fixtures_a_second)},
                 {"running", running},
                 {"submissions", submissions},
                 {"series", open}};
  // The workers' figures count the fixtures of every league.
  status.update(workers_for(reader, hidden.empty() ? activity.worker_pool : WorkerPool()));
  return status;
}

}  // namespace liga::league
