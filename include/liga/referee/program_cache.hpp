#pragma once

#include <optional>

#include "liga/core/hash.hpp"
#include "liga/model/program.hpp"
#include "liga/referee/language.hpp"

namespace liga::referee {

// How to start a program under some limits.
struct Launch {
  const Language* language = nullptr;
  sandbox::Job job;
  Limits limits;
  bool too_large = false;  // its global variables alone are over the memory limit
};

// Programs unpacked on this machine, ready to run, by their digest. It is only a cache: what has not been used for a
// month is dropped. Any number of threads and processes may share one folder. Throws HostError.
class ProgramCache {
 public:
  // In this user's cache.
  ProgramCache();
  explicit ProgramCache(const fs::path& root);

  [[nodiscard]] const fs::path& root() const { return root_; }

  // Replaces a copy that is damaged.
  Digest put(const Program& program) const;  // NOLINT(modernize-use-nodiscard): a caller may know the digest
  // Nothing if it is missing or damaged. Its files are read from the cache, so they last only until it is dropped.
  [[nodiscard]] std::optional<Program> get(const Digest& digest) const;
  // Whether it is there, without reading it. That counts as a use.
  [[nodiscard]] bool touch(const Digest& digest) const;
  void drop(const Digest& digest) const;
  // Drops the least recently used until the rest fit, but none that is `needed`. Gives whether they fit.
  [[nodiscard]] bool trim(std::uintmax_t bytes, const std::vector<Digest>& needed) const;
  [[nodiscard]] Launch launch(const Digest& digest, const Limits& limits) const;

 private:
  [[nodiscard]] fs::path folder_of(const Digest& digest) const { return root_ / "programs" / digest.hex(); }

  fs::path root_;
};

// Writes files under `folder`, readable and executable by whichever user a sandbox runs as.
void write_for_sandbox(const fs::path& folder, const std::vector<File>& files);

// Marks an entry of a cache as used now, and drops those in `folder` that have not been for a month.
void mark_used(const fs::path& entry);
void drop_unused(const fs::path& folder);

}  // namespace liga::referee
