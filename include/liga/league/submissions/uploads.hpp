#pragma once

#include "liga/core/byte_source.hpp"
#include "liga/league/leagues/permissions.hpp"
#include "liga/league/submissions/submissions.hpp"

// Takes a contestant's upload, or refuses it for a quota. Admission judges its content later.
namespace liga::league {

// Throws what upload() would throw for any file. `still_arriving` counts the account's other unfinished uploads.
void expect_room_for_upload(Database& database, const Account& account, const League& league,
                            std::int64_t still_arriving);

struct IncomingFile {
  std::string name;
  ByteSource content;
  bool try_only = false;
};
// Stores the file and queues it for admission. A large file is compressed into an unnamed file in the folder `scratch`.
// Throws QuotaExceeded, Forbidden, or UsageError for a file that is too large or has too long a name.
SubmissionId upload(Database& database, const Account& account, const League& league, const IncomingFile& file,
                    const fs::path& scratch);

// Returns the submission only if may_see_private() holds for its entrant.
std::optional<Submission> submission_for(Database& database, const Account& account, SubmissionId id);

}  // namespace liga::league
