#pragma once

#include <optional>
#include <string>
#include <vector>

#include "liga/model/comparison.hpp"
#include "liga/model/ids.hpp"
#include "liga/model/settings.hpp"
#include "liga/store/database.hpp"

// Stores the comparisons and the coach's reports that contestants ask for. Lists are ordered oldest first.
namespace liga::store {

ComparisonId add_comparison(Database& database, const Comparison& comparison);
// Stores a comparison's status, results and time spent, unless the stored one has already ended.
void update_comparison(Database& database, const Comparison& comparison);
std::optional<Comparison> find_comparison(Database& database, ComparisonId id);
std::vector<Comparison> comparisons_of(Database& database, EntrantId entrant);
std::vector<Comparison> comparisons_playing(Database& database);

// A request for the coach's report on one submission.
struct Coaching {
  SubmissionId submission{};
  Settings settings;
  std::optional<std::string> report;  // JSON, which is absent until the coach has finished
  Time asked_at;
};

// Adds the request, or replaces the one for the same submission.
void put_coaching(Database& database, const Coaching& coaching);
std::optional<Coaching> find_coaching(Database& database, SubmissionId submission);
std::vector<Coaching> coachings_waiting(Database& database);

}  // namespace liga::store
