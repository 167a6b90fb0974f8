#pragma once

#include <string_view>

#include "liga/admission/admitter.hpp"
#include "liga/core/byte_source.hpp"
#include "liga/league/leagues/leagues.hpp"
#include "liga/model/submission.hpp"

namespace liga::league {

struct SubmitOptions {
  bool try_only = false;        // the program does not become current until its owner chooses it
  bool wants_practice = false;  // once admitted, the program plays two house bots
};

// Stores an upload durably and queues it for admission. After the league's deadline the upload is to try only. A new
// name makes an entrant, which belongs to the account of that name if there is one. A member of a team sends for the
// team. Throws Forbidden for an account that may not take part in the league.
SubmissionId submit(Database& database, LeagueId league, std::string_view name, const admission::Upload& upload,
                    SubmitOptions options);

// Enters a house bot in the standings under its own name. Throws Refusal if someone else has that name.
void enter_house_bot(Database& database, const League& league, std::string_view name);

Verdict verdict_of(const Submission& submission);
// These two return the file as it was sent, and throw Refusal if it is not kept. The source borrows `database`.
admission::Upload upload_of(Database& database, const Submission& submission);
ByteSource uploaded_file(Database& database, const Submission& submission);

// Throws HostError if there is no such submission.
Submission submission_by_id(Database& database, SubmissionId id);
std::optional<Submission> find_submission(Database& database, SubmissionId id);
// Throws UsageError if there is no such submission, and Refusal if it has no program to play.
Submission admitted_submission(Database& database, SubmissionId id);
// Returns an entrant's submissions, oldest first.
std::vector<Submission> submissions_of(Database& database, EntrantId entrant);
// Returns a league's newest `most` submissions below `before`, newest first, leaving out those of house bots.
std::vector<Submission> newest_submissions(Database& database, LeagueId league, std::optional<EntrantId> only,
                                           SubmissionId before, std::int64_t most);

}  // namespace liga::league
