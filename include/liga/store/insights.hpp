#pragma once

#include <optional>
#include <string>
#include <vector>

#include "liga/core/hash.hpp"
#include "liga/model/comparison.hpp"
#include "liga/model/ids.hpp"
#include "liga/model/settings.hpp"
#include "liga/store/database.hpp"

// What contestants ask to have found out about their own submissions.
namespace liga::store {

ComparisonId add_comparison(Database& database, const Comparison& comparison);
// Its status, results and time. One that is no longer playing stays as it is.
void update_comparison(Database& database, const Comparison& comparison);
std::optional<Comparison> find_comparison(Database& database, ComparisonId id);
// These two go oldest first.
std::vector<Comparison> comparisons_of(Database& database, EntrantId entrant);
std::vector<Comparison> comparisons_playing(Database& database);

// The coach's look at one submission.
struct Coaching {
  SubmissionId submission{};
  Settings settings;
  std::optional<std::string> report;  // JSON; nothing while it waits
  Time asked_at;
};

// Adds or replaces.
void put_coaching(Database& database, const Coaching& coaching);
std::optional<Coaching> find_coaching(Database& database, SubmissionId submission);
// Oldest first.
std::vector<Coaching> coachings_waiting(Database& database);

}  // namespace liga::store
