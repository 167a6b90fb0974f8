#pragma once

#include <string>
#include <vector>

#include "liga/admission/reading/upload.hpp"
#include "liga/model/verdict.hpp"
#include "liga/sandbox/job.hpp"

// A listing is one source file of an upload, with the verdict's remarks on its lines. Both types are plain values.
namespace liga::admission {

struct LineRemark {
  std::int64_t line = 0;  // counted from 1
  bool is_error = false;
  std::string text;
};

struct SourceListing {
  std::string path;
  std::string text;  // the source's own bytes, with plain line feeds
  std::vector<LineRemark> remarks;
};

// Lists the upload's text files, up to a total that a page can show. An archive is unpacked in a sandbox. Returns
// nothing for an executable or a damaged archive, or if the sandbox fails. Any thread may call it.
std::vector<SourceListing> listings_of(const Upload& upload, const Verdict& verdict, Locale locale,
                                       sandbox::Protection protection);

}  // namespace liga::admission
