#pragma once

#include <string_view>

#include "liga/admission/admitter.hpp"
#include "liga/core/byte_source.hpp"
#include "liga/league/leagues/leagues.hpp"
#include "liga/model/submission.hpp"

namespace liga::league {

struct SubmitOptions {
  bool try_only = false;        // it does not become current until its owner says so
  bool wants_practice = false;  // once admitted, it plays two house bots
};

// Stores an upload durably and queues it for admission. After the league's deadline it is to try only. It creates the
// entrant if it is new, for the account of that name if there is one.
SubmissionId submit(Database& database, LeagueId league, std::string_view name, const admission::Upload& upload,
                    SubmitOptions sending);

// Puts a house bot in the tables under its own name. Throws Refusal if someone else has that.
void enter_house_bot(Database& database, const League& league, std::string_view name);

Verdict verdict_of(const Submission& submission);
// Throws Refusal if it has been deleted.
admission::Upload upload_of(Database& database, const Submission& submission);

// The file of a submission as it was sent, a piece at a time. The source borrows `database`. Throws Refusal if the file
// is not kept.
ByteSource uploaded_file(Database& database, const Submission& submission);

// Throws HostError if there is no such submission.
Submission submission_with(Database& database, SubmissionId id);
std::optional<Submission> find_submission(Database& database, SubmissionId id);
// Throws UsageError if there is no such submission, and Refusal if it has no program to play.
Submission admitted_submission(Database& database, SubmissionId id);
// An entrant's submissions, oldest first.
std::vector<Submission> submissions_of(Database& database, EntrantId entrant);
// The newest `most` of a league's submissions below `before`, oldest first. Those of house bots are left out.
std::vector<Submission> newest_submissions(Database& database, LeagueId league, std::optional<EntrantId> only,
                                           SubmissionId before, std::int64_t most);

}  // namespace liga::league
