#pragma once

#include "liga/league/leagues/calendar.hpp"
#include "page.hpp"

// What the pages of a contestant's programs show of comparisons.
namespace liga::web {

Json comparison_rows(const Call& call, const league::Calendar& calendar, const Entrant& entrant,
                     const std::map<SubmissionId, std::int64_t>& versions);
Response start_comparison(const Call& call);

}  // namespace liga::web
