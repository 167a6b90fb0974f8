#pragma once

#include <optional>
#include <string>
#include <vector>

#include "liga/core/hash.hpp"
#include "liga/core/message.hpp"
#include "liga/model/ids.hpp"
#include "liga/model/submission.hpp"
#include "liga/store/blobs.hpp"
#include "liga/store/database.hpp"

namespace liga::store {

SubmissionId add_submission(Database& database, const Submission& submission);
// Its status, program, likeness and messages.
void update_submission(Database& database, const Submission& submission);
std::optional<Submission> find_submission(Database& database, SubmissionId id);
Submission submission(Database& database, SubmissionId id);
// All of these go oldest first.
std::vector<Submission> submissions_of(Database& database, EntrantId entrant);
std::vector<Submission> undecided_submissions(Database& database);
// Those that are set aside, and whose entrants have sent nothing since.
std::vector<Submission> submissions_set_aside(Database& database);
// A page of a league's, without the house's.
std::vector<Submission> newest_submissions(Database& database, LeagueId league, std::optional<EntrantId> only,
                                           SubmissionId before, std::int64_t most);

std::map<EntrantId, SubmissionCounts> sent_by_entrant(Database& database, LeagueId league);

// The names of a league's other entrants that have sent a source of this likeness.
std::vector<std::string> entrants_with_likeness(Database& database, const Digest& likeness, EntrantId besides);

// Removes an entrant's uploads, programs, diagnostics and standard error. Its results stay.
void erase_sources(Database& database, EntrantId entrant);

}  // namespace liga::store
