#pragma once

#include <optional>
#include <vector>

#include "liga/coach/coach.hpp"
#include "liga/league/leagues/permissions.hpp"
#include "liga/model/comparison.hpp"
#include "liga/model/submission.hpp"
#include "liga/rating/lead.hpp"
#include "liga/rating/sequential.hpp"

namespace liga::league {

// What contestants may have found out about their own submissions. The holder of the lock does the work.

bool has_coach(const League& league);

// Asking again changes nothing, unless the league's rules have changed or the coach could not finish.
void ask_coach(Database& database, const League& league, const Submission& submission);

struct CoachAdvice {
  bool waiting = false;
  std::optional<coach::Assessment> report;
  std::array<std::string, kLocales.size()> refusal;  // by locale, if the coach could not finish
};

// Empty if the coach has not been asked under the league's present rules.
CoachAdvice advice_on(Database& database, const League& league, SubmissionId submission);

// A sequential test of two of the account's own admitted submissions, for when the slots have nothing else to do.
ComparisonId start_comparison(Database& database, const Account& account, const League& league, SubmissionId newer,
                              SubmissionId older);

// Nothing unless it is the account's own, or the account is an organiser's.
std::optional<Comparison> comparison_for(Database& database, const Account& account, ComparisonId id);

void stop_comparison(Database& database, ComparisonId id);

// Where a comparison stands after its first `fixtures`.
struct Evidence {
  rating::TestState finding;  // of the default SequentialTest
  rating::Lead lead;
};
Evidence evidence_in(const Comparison& comparison, int legs, std::size_t fixtures);

// Whether a comparison has ended by finding the newer version weaker. Its status says only that it is not stronger.
bool found_weaker(const Comparison& comparison, int legs);

// An entrant's comparisons, oldest first.
std::vector<Comparison> comparisons_of(Database& database, EntrantId entrant);

}  // namespace liga::league
