#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "liga/core/hash.hpp"
#include "liga/model/ids.hpp"
#include "liga/model/submission.hpp"
#include "liga/store/database.hpp"

// Stores submissions. Lists are ordered oldest first, unless a comment says otherwise.
namespace liga::store {

SubmissionId add_submission(Database& database, const Submission& submission);
// Stores a submission's status, program, likeness and messages.
void update_submission(Database& database, const Submission& submission);
std::optional<Submission> find_submission(Database& database, SubmissionId id);
Submission submission(Database& database, SubmissionId id);
std::vector<Submission> submissions_of(Database& database, EntrantId entrant);
std::vector<Submission> submissions_sent_by(Database& database, AccountId sender, LeagueId league);
std::vector<Submission> undecided_submissions(Database& database);
// Returns the submissions that are set aside, and whose entrants have sent nothing since.
std::vector<Submission> submissions_set_aside(Database& database);
// Returns a league's newest `most` submissions with ids below `before`, newest first and without the house bots'.
std::vector<Submission> newest_submissions(Database& database, LeagueId league, std::optional<EntrantId> only,
                                           SubmissionId before, std::int64_t most);

std::map<EntrantId, SubmissionCounts> submission_counts(Database& database, LeagueId league);

// Returns the names of the league's other entrants that have sent a source with this likeness.
std::vector<std::string> entrants_with_likeness(Database& database, const Digest& likeness, EntrantId besides);

// Removes an entrant's uploads, programs, diagnostics and standard error. Its results stay.
void erase_sources(Database& database, EntrantId entrant);

// Deletes the programs of deleted accounts that no open round needs, and every unused blob. Returns the digests.
std::vector<Digest> erase_unwanted_programs(Database& database);

SubmissionId newest_submission_id(Database& database);
// Maps each admitted submission to its entrant's first submission of the same program, which names that version.
std::map<SubmissionId, SubmissionId> versions(Database& database, LeagueId league);
// Returns the stored size of the distinct files that an entrant has uploaded since a time.
std::int64_t bytes_uploaded_since(Database& database, EntrantId entrant, Time since);

}  // namespace liga::store
