#pragma once

#include "liga/league/leagues/permissions.hpp"
#include "liga/league/submissions/submissions.hpp"

namespace liga::league {

// Makes an admitted submission its entrant's current one.
void make_current(Database& database, SubmissionId id);

// Calls make_current() for a person. Throws Forbidden unless may_choose().
void choose_submission(Database& database, const Account& account, const Submission& submission);

}  // namespace liga::league
