#pragma once

#include <optional>
#include <vector>

#include "liga/coach/coach.hpp"
#include "liga/league/leagues/permissions.hpp"
#include "liga/model/comparison.hpp"
#include "liga/model/submission.hpp"
#include "liga/rating/lead.hpp"
#include "liga/rating/sequential.hpp"

// Contestants can ask for the coach's report on a submission, and for a comparison of two of their submissions. These
// functions queue the requests and read the answers. The work loop does the work.
namespace liga::league {

bool has_coach(const League& league);

// Asking again changes nothing, unless the league's rules have changed or the coach could not finish.
void ask_coach(Database& database, const League& league, const Submission& submission);

struct CoachAdvice {
  bool waiting = false;
  std::optional<coach::Assessment> report;
  std::array<std::string, kLocales.size()> refusal;  // by locale, if the coach could not finish
};

// Returns empty advice if the coach has not been asked under the league's present rules.
CoachAdvice advice_on(Database& database, const League& league, SubmissionId submission);

// Queues a sequential test of two of the account's admitted submissions, which is played when slots are idle.
ComparisonId start_comparison(Database& database, const Account& account, const League& league, SubmissionId newer,
                              SubmissionId older);

// Returns the comparison only if may_see_private() holds for its entrant.
std::optional<Comparison> comparison_for(Database& database, const Account& account, ComparisonId id);

void stop_comparison(Database& database, const Account& account, ComparisonId id);

// The state of a comparison after its first `fixtures` fixtures.
struct ComparisonState {
  rating::TestState finding;  // of the default SequentialTest
  rating::Lead lead;
};
ComparisonState state_of_comparison(const Comparison& comparison, int legs, std::size_t fixtures);

// Returns whether a comparison ended by finding the newer version weaker. Its status says only "not stronger".
bool found_weaker(const Comparison& comparison, int legs);

// Returns an entrant's comparisons, oldest first.
std::vector<Comparison> comparisons_of(Database& database, EntrantId entrant);

}  // namespace liga::league
