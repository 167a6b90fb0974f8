#include "liga/league/status/queue_status.hpp"

#include <nlohmann/json.hpp>

#include <cmath>
#include <set>

#include "liga/league/games/known_games.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/league/leagues/permissions.hpp"
#include "liga/league/leagues/settings.hpp"
#include "liga/league/rounds/round_lifecycle.hpp"
#include "liga/league/rounds/troubles.hpp"
#include "liga/league/status/progress.hpp"
#include "liga/store/submissions.hpp"
#include "status/waiting_times.hpp"

namespace liga::league {
namespace {

constexpr std::int64_t kMostListed = 200;

Json place_of(Database& database, const Series& series) {
  return {{"league", store::league(database, series.league).name},
          {"kind", name_of(series.kind)},
          {"round", series.kind == Series::Kind::round ? Json(series.number) : Json()}};
}

// Only an organiser is told the cause, because it may name the host's own files.
Json trouble_for(const std::optional<Account>& reader, const Activity& activity) {
  if (activity.trouble.empty()) return nullptr;
  return may(reader, Right::manage_site) ? activity.trouble
                                         : "the league's machine is in trouble, and will go on by itself";
}

// Only an organiser is told the workers' trouble, because it may name the host's own servers.
Json workers_for(const std::optional<Account>& reader, const WorkerPool& worker_pool) {
  Json workers = json_of(worker_pool);
  if (!worker_pool.trouble.empty() && !may(reader, Right::manage_site))
    workers["workers_trouble"] = "the other machines are in trouble";
  return workers;
}

Json troubles_for(Database& database, const std::set<LeagueId>& hidden, const std::optional<Account>& reader,
                  Locale locale) {
  Json stopped = Json::array();
  for (const Trouble& trouble : troubles(database)) {
    if (hidden.contains(trouble.league)) continue;
    stopped.push_back({{"league", store::league(database, trouble.league).name},
                       {"round", trouble.round ? Json(*trouble.round) : Json()},
                       {"judge", trouble.is_of_judge},
                       {"message", trouble.what.text(locale)},
                       {"cause", may(reader, Right::manage_site) ? text_of(trouble.cause, locale) : ""}});
  }
  return stopped;
}

// Returns null while there are fixtures to play and the pace is unknown.
Json seconds_for(double checking, std::int64_t fixtures, double fixtures_a_second) {
  if (fixtures > 0 && fixtures_a_second <= 0) return nullptr;
  return std::llround(std::ceil(checking + (fixtures > 0 ? static_cast<double>(fixtures) / fixtures_a_second : 0)));
}

// Counts the ladder's fixtures that the waiting submissions will add if they are admitted. It counts them only for
// a ladder on which each new program meets every other.
std::int64_t ladder_fixtures_to_come(Database& database, const std::map<LeagueId, std::set<EntrantId>>& changing) {
  std::int64_t count = 0;
  for (const auto& [id, entrants] : changing) {
    const League league = league_by_id(database, id);
    const std::int64_t others =
        std::ranges::count_if(entrants_in(database, id), [&, &entrants = entrants](const Entrant& each) {
          return each.current && each.status == Entrant::Status::active && !entrants.contains(each.id);
        });
    const std::int64_t new_ones = std::ssize(entrants);
    if (present_series(database, id, Series::Kind::ladder).chooses ||
        ladder_chooses(game_of(database, league), league.settings, others + new_ones))
      continue;
    count += league.settings.number("ladder_repeat") * (new_ones * others + new_ones * (new_ones - 1) / 2);
  }
  return count;
}

}  // namespace

Json queue_status(Database& database, const Activity& activity, const std::optional<Account>& reader, Locale locale) {
  const Transaction snapshot(database, Transaction::For::reading);
  const std::set<LeagueId> hidden = audience_of(database, reader).hidden;
  Json running = Json::array();
  for (const Activity::Running& each : activity.running) {
    const auto series = store::find_series(database, each.series);
    if (!series || hidden.contains(series->league)) continue;
    running.emplace_back(place_of(database, *series)).update({{"fixture", each.number}, {"bots", each.bots}});
  }
  Backlog left;
  Json submissions = Json::array();
  const std::vector<Submission> undecided = store::undecided_submissions(database);
  std::vector<WaitingSubmission> waiting_checks;
  for (const Submission& each : undecided)
    waiting_checks.push_back({each.id, each.entrant, store::entrant(database, each.entrant).league});
  const std::map<SubmissionId, double> waits = seconds_until_verdicts(waiting_checks, activity.checking);
  double last_verdict = 0;
  std::map<LeagueId, std::set<EntrantId>> changing;
  for (const Submission& submission : undecided) {
    const Entrant entrant = store::entrant(database, submission.entrant);
    if (hidden.contains(entrant.league)) continue;
    last_verdict = std::max(last_verdict, waits.at(submission.id));
    if (!submission.try_only && entrant.status == Entrant::Status::active) changing[entrant.league].insert(entrant.id);
    if (++left.submissions > kMostListed) continue;
    submissions.push_back({{"id", number_of(submission.id)},
                           {"league", store::league(database, entrant.league).name},
                           {"entrant", entrant.name},
                           {"status", name_of(submission.status)},
                           {"seconds_left", std::llround(std::ceil(waits.at(submission.id)))}});
  }
  Json open = Json::array();
  std::int64_t held = 0;
  for (const Series& series : store::open_series(database)) {
    if (hidden.contains(series.league)) continue;
    const std::int64_t waiting = series.planned - series.played - series.set_aside;
    const bool is_held = store::league(database, series.league).paused;
    left.fixtures += waiting;
    held += is_held ? waiting : 0;
    if (waiting == 0 && series.set_aside == 0 && series.kind != Series::Kind::round) continue;
    const std::optional<std::int64_t> awaited = awaited_round(database, series);
    open.emplace_back(place_of(database, series))
        .update({{"waiting", waiting},
                 {"played", series.played},
                 {"set_aside", series.set_aside},
                 {"paused", is_held},
                 {"awaited", awaited ? Json(*awaited) : Json()}});
  }
  const bool paused = is_paused(database) || !activity.trouble.empty();
  const double pace = paused ? 0 : activity.fixtures_a_second;
  const std::int64_t to_come = pace > 0 ? ladder_fixtures_to_come(database, changing) : 0;
  Json status = {{"paused", paused},
                 {"trouble", trouble_for(reader, activity)},
                 {"troubles", troubles_for(database, hidden, reader, locale)},
                 {"submissions_waiting", left.submissions},
                 {"fixtures_waiting", left.fixtures},
                 {"seconds_left", seconds_for(last_verdict, left.fixtures - held + to_come, pace)},
                 {"running", running},
                 {"submissions", submissions},
                 {"series", open}};
  // The workers' figures count the fixtures of every league.
  status.update(workers_for(reader, hidden.empty() ? activity.worker_pool : WorkerPool()));
  return status;
}

}  // namespace liga::league
