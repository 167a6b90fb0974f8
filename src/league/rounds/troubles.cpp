#include "liga/league/rounds/troubles.hpp"

#include <algorithm>

#include "liga/core/text.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/league/leagues/history.hpp"
#include "liga/league/rounds/rounds.hpp"
#include "liga/store/fixtures.hpp"
#include "liga/store/games.hpp"
#include "liga/store/insights.hpp"
#include "liga/store/milestones.hpp"
#include "liga/store/submissions.hpp"

namespace liga::league {

std::vector<Trouble> troubles(Database& database) {
  std::vector<Trouble> found;
  for (const League& league : store::leagues(database)) {
    if (const auto cause = store::cause_of_judge_failure(database, league.id)) {
      found.push_back({.league = league.id,
                       .what = {"trouble.judge", {{"game", league.game.name}, {"league", shell_word(league.name)}}},
                       .cause = {*cause},
                       .is_of_judge = true});
    }
    if (const std::int64_t stopped = store::count_attempts(database, league.id, Comparison::Status::stopped))
      found.push_back({league.id, {"trouble.attempts", {{"count", stopped}}}});
  }
  for (const Series& series : store::series_with_fixtures_set_aside(database)) {
    const bool is_round = series.kind == Series::Kind::round;
    const std::vector<SetAside> fixtures = store::fixtures_set_aside(database, series.league);
    const auto first = std::ranges::find(fixtures, series.id, &SetAside::series);
    found.push_back(
        {series.league,
         {is_round ? "trouble.round" : "trouble.fixtures", {{"round", series.number}, {"count", series.set_aside}}},
         {{"trouble.cause", {{"reason", first == fixtures.end() ? "" : first->reason}}}},
         is_round ? std::optional(series.number) : std::nullopt});
  }
  const auto add = [&](const char* code, const Submission& submission) {
    const Entrant entrant = store::entrant(database, submission.entrant);
    found.push_back(
        {entrant.league, {code, {{"id", number_of(submission.id)}, {"name", entrant.name}}}, submission.explanation});
  };
  for (const Submission& submission : store::submissions_set_aside(database))
    add("trouble.submission_set_aside", submission);
  for (const Submission& submission : store::undecided_submissions(database)) {
    if (!submission.explanation.empty()) add("trouble.submission_waits", submission);
  }
  std::erase_if(found, [&](const Trouble& trouble) { return store::league(database, trouble.league).archived; });
  return found;
}

void record_judge_failure(Database& database, LeagueId league, const std::optional<Digest>& version,
                          const JudgeFailure& failure) {
  if (version) store::put_judge_failure(database, league, {*version, failure});
}

std::optional<std::pair<GameId, JudgeFailure>> last_judge_failure(Database& database, LeagueId league) {
  auto stored = store::find_judge_failure(database, league);
  if (!stored) return std::nullopt;
  return std::pair(GameId{store::league(database, league).game.name, stored->version}, std::move(stored->failure));
}

void retry_work_set_aside(Database& database, LeagueId league) {
  Transaction transaction(database);
  store::delete_judge_failure(database, league);
  for (const Milestone& milestone : store::milestones(database, league))
    store::resume_stopped_attempts(database, milestone.id);
  for (const Series& series : store::open_series(database)) {
    if (series.league == league && series.kind != Series::Kind::round && !store::league(database, league).archived)
      retry_set_aside(database, series.id);
  }
  for (Submission& submission : store::submissions_set_aside(database)) {
    if (store::entrant(database, submission.entrant).league != league) continue;
    submission.status = Submission::Status::queued;
    submission.explanation.clear();
    store::update_submission(database, submission);
  }
  transaction.commit();
}

void set_paused(Database& database, bool paused) {
  Transaction transaction(database);
  if (is_paused(database) != paused)
    note_in_history(database, {{}, {paused ? "history.site_paused" : "history.site_resumed"}});
  store::set_site_value(database, "paused", paused ? "yes" : "no");
  for (const League& league : paused ? std::vector<League>() : store::leagues(database))
    retry_work_set_aside(database, league.id);
  transaction.commit();
}

void set_paused(Database& database, LeagueId id, bool paused) {
  Transaction transaction(database);
  League league = store::league(database, id);
  if (std::exchange(league.paused, paused) != paused)
    note_in_history(database, {id, {paused ? "history.league_paused" : "history.league_resumed"}});
  store::update_league(database, league);
  if (!paused) retry_work_set_aside(database, id);
  transaction.commit();
}

}  // namespace liga::league
