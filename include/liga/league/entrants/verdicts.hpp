#pragma once

#include <optional>

#include "liga/admission/admitter.hpp"
#include "liga/league/leagues/leagues.hpp"
#include "liga/model/judge_failure.hpp"
#include "liga/model/submission.hpp"
#include "liga/store/blobs.hpp"

namespace liga::league {

// Returns a submission that still needs a verdict, or nothing if it has been decided or deleted.
std::optional<Submission> find_undecided(Database& database, SubmissionId id);

// Stores a submission's verdict with all that follows from it, in one transaction. An admitted program becomes current,
// joins the ladder and any round that waits for it, and gets its first practice. `packed` is that program. Nothing
// happens if the submission has been decided or deleted meanwhile.
void record_verdict(Database& database, SubmissionId id, const admission::Admission& admission,
                    const std::optional<store::Blob>& packed);

// Stores why the host could not check a submission, which is then queued again or set aside. Returns false if it only
// repeats the last failure, or if the submission needs no verdict any more.
enum class AfterFailure { try_again, set_aside };
bool record_failed_check(Database& database, SubmissionId id, const std::string& reason, AfterFailure next);

// Sets aside a submission in whose trial the game's judge failed, and keeps the failure for the organiser.
void record_failed_judge(Database& database, SubmissionId id, const GameId& game, const JudgeFailure& failure);

}  // namespace liga::league
