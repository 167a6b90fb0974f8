#pragma once

#include <string>
#include <vector>

#include "liga/admission/upload.hpp"
#include "liga/model/verdict.hpp"

// An upload's source, with what a verdict says of its lines.
namespace liga::admission {

struct Remark {
  std::int64_t line = 0;  // from 1
  bool is_error = false;
  std::string text;
};

struct Listing {
  std::string path;
  std::string text;  // as UTF-8 with plain line feeds
  std::vector<Remark> remarks;
};

// The files that are text, up to a total that a page can show. Nothing for an executable or a damaged archive.
std::vector<Listing> listings_of(const Upload& upload, const Verdict& verdict, Locale locale);

}  // namespace liga::admission
