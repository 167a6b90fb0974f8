#pragma once

#include "liga/core/byte_source.hpp"
#include "liga/league/submissions.hpp"

namespace liga::league {

// The file of a submission as it was sent, a piece at a time. The source borrows `database`. Throws Refusal if the file
// is not kept.
ByteSource uploaded_file(Database& database, const Submission& submission);

}  // namespace liga::league
