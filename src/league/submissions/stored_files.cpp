#include "liga/league/stored_files.hpp"

#include "liga/store/blobs.hpp"

namespace liga::league {

ByteSource uploaded_file(Database& database, const Submission& submission) {
  if (!submission.upload) throw Refusal(Message{"submission.not_kept", {{"id", number_of(submission.id)}}});
  return store::blob_source(database, *submission.upload);
}

}  // namespace liga::league
