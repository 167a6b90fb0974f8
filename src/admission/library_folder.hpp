#pragma once

#include <dlfcn.h>

#include "liga/core/files.hpp"

namespace liga::admission {

// The folder of the shared library that defines `function`. A tarball of Liga brings a folder of libraries with it.
template <typename Function>
fs::path library_folder(Function* function) {
  Dl_info library{};
  if (::dladdr(reinterpret_cast<void*>(function), &library) == 0) return {};
  std::error_code ignored;
  return fs::canonical(library.dli_fname, ignored).parent_path();
}

}  // namespace liga::admission
