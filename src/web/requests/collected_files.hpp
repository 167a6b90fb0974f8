#pragma once

#include "liga/admission/reading/code_reader.hpp"
#include "liga/league/course/batches.hpp"
#include "requests/call.hpp"

namespace liga::web {

// Submits each file and folder at the top of an archive to the league in the path. Throws UsageError for no archive.
inline std::vector<league::BatchRow> submit_archive(const Call& call, const ByteSource& archive, bool makes_entrants) {
  const admission::Upload upload{"archive", Content::copy_of(archive)};
  const std::vector<File> files = admission::CodeReader(call.options.protection).files_in(upload);
  if (files.empty() || files.front().content == upload.content) throw UsageError(Message{"batch.not_archive"});
  return league::submit_each(call.database, call.league().id, league::collected_in(files),
                             makes_entrants ? league::NewEntrant::wanted : league::NewEntrant::only_without_class_list,
                             {});
}

}  // namespace liga::web
