#pragma once

#include <optional>
#include <string>
#include <vector>

#include "liga/model/comparison.hpp"
#include "liga/model/ids.hpp"
#include "liga/model/settings.hpp"
#include "liga/store/database.hpp"

// Stores comparisons, attempts at milestones and the coach's reports. Lists are ordered oldest first.
namespace liga::store {

// Attempts of one program at one milestone under the same rules share a digest, called their trial, and one result.

ComparisonId add_comparison(Database& database, const Comparison& comparison);
// Stores a comparison's status, results and time spent, unless the stored one has already ended or has another need
// now. Every attempt of the same trial gets them too.
void update_comparison(Database& database, const Comparison& comparison);
// These two leave out attempts at milestones.
std::optional<Comparison> find_comparison(Database& database, ComparisonId id);
std::vector<Comparison> comparisons_of(Database& database, EntrantId entrant);
// Returns what is to be played. That includes one attempt of each trial, once its milestone's bot is admitted and
// unless its league is archived.
std::vector<Comparison> comparisons_playing(Database& database);

// Adds an attempt at a milestone, unless its entrant has made this trial. It starts with the results and the status
// that anyone else's attempt of the trial has.
void add_attempt(Database& database, const Comparison& attempt, const Digest& trial);
std::vector<Comparison> attempts_of(Database& database, EntrantId entrant);
std::vector<Comparison> attempts_at(Database& database, MilestoneId milestone);
std::int64_t count_attempts(Database& database, LeagueId league, Comparison::Status status);
// Deletes the attempts that have never ended.
void delete_open_attempts(Database& database, LeagueId league);
void set_attempt_status(Database& database, ComparisonId attempt, Comparison::Status status);
void resume_stopped_attempts(Database& database, MilestoneId milestone);

// A request for the coach's report on one submission.
struct CoachRequest {
  SubmissionId submission{};
  Settings settings;
  std::optional<std::string> report;  // JSON, which is absent until the coach has finished
  Time asked_at;
};

// Adds the request, or replaces the one for the same submission.
void put_coaching(Database& database, const CoachRequest& coaching);
std::optional<CoachRequest> find_coaching(Database& database, SubmissionId submission);
std::vector<CoachRequest> coachings_waiting(Database& database);

}  // namespace liga::store
