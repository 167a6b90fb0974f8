#include "liga/core/spool.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>

#include "liga/core/error.hpp"

namespace liga {
namespace {

constexpr std::string_view kSpoolFileName = "a temporary file";

}  // namespace

// O_TMPFILE would save a step, but NFS does not have it.
Descriptor unnamed_file(const fs::path& folder) {
  std::string name = folder / ".spool-XXXXXX";
  Descriptor file(::mkostemp(name.data(), O_CLOEXEC));
  if (!file || ::unlink(name.c_str()) != 0) throw_errno("make a file in", folder.native());
  return file;
}

void Spool::move_to_disk(const fs::path& folder) {
  if (file_) return;
  Descriptor file = unnamed_file(folder);
  write_all(file.get(), memory_, kSpoolFileName);
  file_ = std::move(file);
  std::string().swap(memory_);
}

void Spool::append(std::string_view bytes) {
  if (file_) {
    write_all(file_.get(), bytes, kSpoolFileName);
  } else {
    memory_ += bytes;
  }
  size_ += bytes.size();
}

ByteSource Spool::source(std::uint64_t offset, std::uint64_t most) const {
  const std::uint64_t start = std::min(offset, size_);
  const std::uint64_t count = std::min(most, size_ - start);
  return file_ ? source_of_file(file_.get(), start, count) : source_of(std::string_view(memory_).substr(start, count));
}

}  // namespace liga
