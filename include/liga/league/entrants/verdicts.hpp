#pragma once

#include <optional>

#include "liga/admission/admitter.hpp"
#include "liga/league/leagues/leagues.hpp"
#include "liga/store/blobs.hpp"

namespace liga::league {

// Stores a submission's verdict with all that follows from it, in one transaction. An admitted program becomes current,
// joins the ladder and any round that waits for it, and gets its first practice. `packed` is that program. It does
// nothing to a submission that has been decided meanwhile.
void record_verdict(Database& database, SubmissionId id, const admission::Admission& admission,
                    const std::optional<store::Blob>& packed);

// Stores why the host could not check a submission, which is then queued again or set aside. Says whether that is news.
enum class AfterFailure { try_again, set_aside };
bool record_failed_check(Database& database, SubmissionId id, const std::string& reason, AfterFailure next);

}  // namespace liga::league
