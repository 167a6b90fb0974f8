#include "liga/league/status/troubles.hpp"

#include <algorithm>

#include "liga/league/leagues/database.hpp"
#include "liga/league/rounds/rounds.hpp"
#include "liga/store/fixtures.hpp"
#include "liga/store/submissions.hpp"

namespace liga::league {
namespace {

void retry_work_set_aside(Database& database) {
  for (const Series& series : store::open_series(database)) {
    if (series.kind != Series::Kind::round && !store::league(database, series.league).archived)
      retry_set_aside(database, series.id);
  }
  for (Submission& submission : store::submissions_set_aside(database)) {
    submission.status = Submission::Status::queued;
    submission.explanation.clear();
    store::update_submission(database, submission);
  }
}

}  // namespace

std::vector<Trouble> troubles(Database& database) {
  std::vector<Trouble> found;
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

void set_paused(Database& database, bool paused) {
  Transaction transaction(database);
  store::set_site_value(database, "paused", paused ? "yes" : "no");
  if (!paused) retry_work_set_aside(database);
  transaction.commit();
}

}  // namespace liga::league
