#pragma once

#include <dlfcn.h>

#include "liga/core/files.hpp"

namespace liga::admission {

// Returns the folder of the shared library that defines `function`. A tarball of Liga brings its own libraries.
template <typename Function>
fs::path library_folder(Function* function) {
  Dl_info library{};
  if (::dladdr(reinterpret_cast<void*>(function), &library) == 0) return {};
  std::error_code ignored;
  return fs::canonical(library.dli_fname, ignored).parent_path();
}

}  // namespace liga::admission
