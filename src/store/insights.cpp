#include "liga/store/insights.hpp"

#include "query.hpp"

namespace liga::store {
namespace {

std::vector<Comparison> comparisons_where(Database& database, const std::string& condition, const auto&... values) {
  const auto from_row =
      into_fields(&Comparison::id, &Comparison::entrant, &Comparison::newer, &Comparison::older, &Comparison::secret,
                  &Comparison::results, &Comparison::spent_ms, &Comparison::started_at, &Comparison::status,
                  &Comparison::settings, &Comparison::game_version, &Comparison::milestone, &Comparison::need);
  return rows(database, from_row,
              "select id, entrant_id, newer_id, older_id, secret, results, spent_ms, started_at, status, settings, "
              "game_version, milestone_id, ifnull((select need from milestones where id = milestone_id), 0) "
              "from comparisons where " +
                  condition + " order by id",
              values...);
}

std::vector<CoachRequest> coachings_where(Database& database, const std::string& condition, const auto&... values) {
  return rows(
      database,
      into_fields(&CoachRequest::submission, &CoachRequest::report, &CoachRequest::asked_at, &CoachRequest::settings),
      "select submission_id, report, asked_at, settings from coachings where " + condition + " order by asked_at",
      values...);
}

}  // namespace

ComparisonId add_comparison(Database& database, const Comparison& comparison) {
  return insert<ComparisonId>(database,
                              "insert into comparisons (entrant_id, newer_id, older_id, settings, secret, status, "
                              "started_at, game_version) values (?, ?, ?, ?, ?, ?, ?, ?)",
                              comparison.entrant, comparison.newer, comparison.older, comparison.settings,
                              comparison.secret, name_of(comparison.status), comparison.started_at,
                              comparison.game_version);
}

void update_comparison(Database& database, const Comparison& comparison) {
  execute(database, R"(
      update comparisons set status = ?1, results = ?2, spent_ms = ?3
      where (id = ?4 or trial = (select trial from comparisons where id = ?4)) and status = 'playing'
        and ifnull((select need from milestones where id = milestone_id), 0) = ?5)",
          name_of(comparison.status), comparison.results, comparison.spent_ms, comparison.id, comparison.need);
}

std::optional<Comparison> find_comparison(Database& database, ComparisonId id) {
  return first_of(comparisons_where(database, "id = ? and milestone_id is null", id));
}

std::vector<Comparison> comparisons_of(Database& database, EntrantId entrant) {
  return comparisons_where(database, "entrant_id = ? and milestone_id is null", entrant);
}

std::vector<Comparison> comparisons_playing(Database& database) {
  return comparisons_where(database, R"(status = 'playing' and (trial is null or (
      id = (select min(id) from comparisons twin where twin.trial = comparisons.trial and twin.status = 'playing')
      and (select status from submissions where id = older_id) = 'admitted'
      and not (select l.archived from leagues l join milestones m on m.league_id = l.id where m.id = milestone_id))))");
}

void add_attempt(Database& database, const Comparison& attempt, const Digest& trial) {
  if (!column<int>(database, "select 1 from comparisons where trial = ? and entrant_id = ?", trial, attempt.entrant)
           .empty())
    return;
  execute(database, R"(
      update comparisons set milestone_id = ?2, trial = ?3, (status, results) = (
        select status, results from comparisons twin where twin.trial = ?3 or twin.id = ?1 order by twin.id limit 1)
      where id = ?1)",
          add_comparison(database, attempt), attempt.milestone, trial);
}

std::vector<Comparison> attempts_of(Database& database, EntrantId entrant) {
  return comparisons_where(database, "entrant_id = ? and milestone_id is not null", entrant);
}

std::vector<Comparison> attempts_at(Database& database, MilestoneId milestone) {
  return comparisons_where(database, "milestone_id = ?", milestone);
}

std::int64_t count_attempts(Database& database, LeagueId league, Comparison::Status status) {
  return scalar<std::int64_t>(database, R"(
      select count(*) from comparisons c join milestones m on m.id = c.milestone_id
      join submissions bot on bot.id = m.submission_id
      where m.league_id = ? and c.status = ? and bot.status != 'refused')",
                              league, name_of(status));
}

void delete_open_attempts(Database& database, LeagueId league) {
  execute(database, R"(
      delete from comparisons
      where status in ('playing', 'stopped') and not has_ended_before
        and milestone_id in (select id from milestones where league_id = ?))",
          league);
}

void set_attempt_status(Database& database, ComparisonId attempt, Comparison::Status status) {
  execute(database, R"(
      update comparisons set status = ?, has_ended_before = has_ended_before or status not in ('playing', 'stopped')
      where id = ?)",
          name_of(status), attempt);
}

void resume_stopped_attempts(Database& database, MilestoneId milestone) {
  execute(database, "update comparisons set status = 'playing' where milestone_id = ? and status = 'stopped'",
          milestone);
}

void put_coaching(Database& database, const CoachRequest& coaching) {
  execute(database, "insert or replace into coachings values (?, ?, ?, ?)", coaching.submission, coaching.settings,
          coaching.report, coaching.asked_at);
}

std::optional<CoachRequest> find_coaching(Database& database, SubmissionId submission) {
  return first_of(coachings_where(database, "submission_id = ?", submission));
}

std::vector<CoachRequest> coachings_waiting(Database& database) { return coachings_where(database, "report is null"); }

}  // namespace liga::store
