#pragma once

#include <string>
#include <vector>

#include "liga/admission/upload.hpp"
#include "liga/model/verdict.hpp"
#include "liga/sandbox/job.hpp"

// An upload's source, with what a verdict says of its lines.
namespace liga::admission {

struct Remark {
  std::int64_t line = 0;  // from 1
  bool is_error = false;
  std::string text;
};

struct Listing {
  std::string path;
  std::string text;  // the source's own bytes, with plain line feeds
  std::vector<Remark> remarks;
};

// The files that are text, up to a total that a page can show. An archive is unpacked in a sandbox. Nothing for an
// executable or a damaged archive, or if the sandbox fails.
std::vector<Listing> listings_of(const Upload& upload, const Verdict& verdict, Locale locale,
                                 sandbox::Protection protection);

}  // namespace liga::admission
