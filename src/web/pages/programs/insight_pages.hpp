#pragma once

#include <cstdint>
#include <map>

#include "liga/model/json.hpp"
#include "requests/call.hpp"

// The parts of the page "My programs" that are about comparisons.
namespace liga::web {

// Returns the entrant's latest comparisons, newest first. `versions` comes from version_numbers().
Json comparison_rows(const Call& call, const league::Calendar& calendar, const Entrant& entrant,
                     const std::map<SubmissionId, std::int64_t>& versions);
// Handles the form that starts a comparison, and redirects to the comparison's page.
Response start_comparison(const Call& call);

}  // namespace liga::web
