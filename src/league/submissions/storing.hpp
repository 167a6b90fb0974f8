#pragma once

#include "liga/league/submissions/submissions.hpp"
#include "liga/store/blobs.hpp"

namespace liga::league {

// As the public submit(), for an entrant that exists. `blob` is the upload's content, which the caller has compressed
// before it began a transaction.
SubmissionId submit(Database& database, EntrantId entrant, const admission::Upload& upload, const store::Blob& blob,
                    SubmitOptions sending);

}  // namespace liga::league
