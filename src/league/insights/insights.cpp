#include "liga/league/insights/insights.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "liga/league/games/known_games.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/league/leagues/quotas.hpp"
#include "liga/league/submissions/uploads.hpp"
#include "liga/store/insights.hpp"
#include "liga/store/submissions.hpp"

namespace liga::league {
namespace {

Settings rules_of(Database& database, const League& league) {
  return Settings::of(play_definitions(game_of(database, league)), league.settings);
}

void expect_admitted(const Submission& submission) {
  if (!submission.program) throw Refusal(Message{"insight.not_admitted"});
}

}  // namespace

bool has_coach(const League& league) {
  return league.game.name == coach::kGame && league.settings.word("coach") == "on";
}

void ask_coach(Database& database, const League& league, const Submission& submission) {
  if (!has_coach(league)) throw Forbidden(Message{"insight.no_coach"});
  expect_admitted(submission);
  Transaction transaction(database);
  if (const CoachAdvice known = advice_on(database, league, submission.id); known.waiting || known.report) return;
  for (const store::CoachRequest& other : store::coachings_waiting(database)) {
    if (store::submission(database, other.submission).entrant == submission.entrant)
      throw QuotaExceeded({"insight.coach_busy"}, kShortWait);
  }
  store::put_coaching(database,
                      {.submission = submission.id, .settings = rules_of(database, league), .asked_at = time_now()});
  transaction.commit();
}

CoachAdvice advice_on(Database& database, const League& league, SubmissionId submission) {
  const auto coaching = store::find_coaching(database, submission);
  if (coaching && !coaching->report) return {.waiting = true};
  if (!coaching || !coaching->report || coaching->settings != rules_of(database, league)) return {};
  const Json report = parse_json(*coaching->report);
  if (report.contains("refusal")) return {.refusal = report.at("refusal")};
  return {.report = coach::assessment_from(report)};
}

ComparisonId start_comparison(Database& database, const Account& account, const League& league, SubmissionId newer,
                              SubmissionId older) {
  Transaction transaction(database);
  const auto entrant = entrant_of(database, account, league.id);
  if (!entrant) throw Refusal(Message{"submission.none"});
  expect_not_archived(league);
  expect_in_play(*entrant);
  for (const SubmissionId id : {newer, older}) {
    const auto submission = store::find_submission(database, id);
    if (!submission || submission->entrant != entrant->id) throw Forbidden(Message{"submission.not_yours"});
    expect_admitted(*submission);
  }
  if (newer == older) throw UsageError(Message{"insight.same"});

  const std::vector<Comparison> earlier = store::comparisons_of(database, entrant->id);
  if (std::ranges::count(earlier, Comparison::Status::playing, &Comparison::status) > 0)
    throw QuotaExceeded({"insight.one_at_a_time"}, std::chrono::minutes(1));
  const std::int64_t quota = league.settings.number("daily_comparisons");
  if (std::ranges::count_if(earlier, [](const Comparison& each) { return each.started_at > time_now() - kDay; }) >=
      quota)
    throw QuotaExceeded({"quota.comparisons", {{"most", quota}}}, std::chrono::hours(1));

  Comparison comparison{
      .entrant = entrant->id, .newer = newer, .older = older, .secret = SecretKey::random(), .started_at = time_now()};
  comparison.game_version = league.game.version;
  comparison.settings = rules_of(database, league);
  const ComparisonId id = store::add_comparison(database, comparison);
  transaction.commit();
  return id;
}

std::optional<Comparison> comparison_for(Database& database, const Account& account, ComparisonId id) {
  auto comparison = store::find_comparison(database, id);
  return comparison && submission_for(database, account, comparison->newer) ? comparison : std::nullopt;
}

void stop_comparison(Database& database, const Account& account, ComparisonId id) {
  Transaction transaction(database);
  if (auto comparison = store::find_comparison(database, id)) {
    expect_own(store::entrant(database, comparison->entrant), account);
    comparison->status = Comparison::Status::stopped;
    store::update_comparison(database, *comparison);
  }
  transaction.commit();
}

ComparisonState state_of_comparison(const Comparison& comparison, int legs, std::size_t fixtures) {
  const rating::Histogram tally = comparison.tally(legs, fixtures);
  return {fixtures == 0 ? rating::TestState() : rating::SequentialTest().state_after(tally, legs),
          rating::lead_of(tally, legs)};
}

bool found_weaker(const Comparison& comparison, int legs) {
  return comparison.status == Comparison::Status::not_stronger &&
         state_of_comparison(comparison, legs, comparison.results.size()).finding.conclusion ==
             rating::Conclusion::weaker;
}

std::vector<Comparison> comparisons_of(Database& database, EntrantId entrant) {
  return store::comparisons_of(database, entrant);
}

}  // namespace liga::league
