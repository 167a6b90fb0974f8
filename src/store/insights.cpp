#include "liga/store/insights.hpp"

#include "query.hpp"

namespace liga::store {
namespace {

std::vector<Comparison> comparisons_where(Database& database, const std::string& condition, const auto&... values) {
  const auto from_row =
      into_fields(&Comparison::id, &Comparison::entrant, &Comparison::newer, &Comparison::older, &Comparison::secret,
                  &Comparison::results, &Comparison::spent_ms, &Comparison::started_at, &Comparison::status,
                  &Comparison::settings, &Comparison::game_version);
  return rows(database, from_row,
              "select id, entrant_id, newer_id, older_id, secret, results, spent_ms, started_at, status, settings, "
              "game_version from comparisons where " +
                  condition + " order by id",
              values...);
}

std::vector<Coaching> coachings_where(Database& database, const std::string& condition, const auto&... values) {
  return rows(
      database, into_fields(&Coaching::submission, &Coaching::report, &Coaching::asked_at, &Coaching::settings),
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
  execute(database, "update comparisons set status = ?, results = ?, spent_ms = ? where id = ? and status = 'playing'",
          name_of(comparison.status), comparison.results, comparison.spent_ms, comparison.id);
}

std::optional<Comparison> find_comparison(Database& database, ComparisonId id) {
  return first_of(comparisons_where(database, "id = ?", id));
}

std::vector<Comparison> comparisons_of(Database& database, EntrantId entrant) {
  return comparisons_where(database, "entrant_id = ?", entrant);
}

std::vector<Comparison> comparisons_playing(Database& database) {
  return comparisons_where(database, "status = 'playing'");
}

void put_coaching(Database& database, const Coaching& coaching) {
  execute(database, "insert or replace into coachings values (?, ?, ?, ?)", coaching.submission, coaching.settings,
          coaching.report, coaching.asked_at);
}

std::optional<Coaching> find_coaching(Database& database, SubmissionId submission) {
  return first_of(coachings_where(database, "submission_id = ?", submission));
}

std::vector<Coaching> coachings_waiting(Database& database) { return coachings_where(database, "report is null"); }

}  // namespace liga::store
