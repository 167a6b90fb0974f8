#pragma once

#include <optional>

#include "liga/core/hash.hpp"
#include "liga/model/program.hpp"
#include "liga/referee/language.hpp"
#include "liga/referee/match/launch.hpp"

namespace liga::referee {

// Keeps programs unpacked on this machine and ready to run, by digest. A program that is unused for a month is dropped.
// Any number of threads and processes may share one folder. The functions in this header throw HostError.
class ProgramCache {
 public:
  // Uses this user's cache folder.
  ProgramCache();
  explicit ProgramCache(const fs::path& root);

  [[nodiscard]] const fs::path& root() const { return root_; }

  // Stores the program, replacing a damaged copy, and returns its digest.
  Digest put(const Program& program) const;  // NOLINT(modernize-use-nodiscard): a caller may know the digest
  // Returns nothing if the program is missing or damaged. Its files can be read only until it is dropped.
  [[nodiscard]] std::optional<Program> get(const Digest& digest) const;
  // Returns a copy that does not depend on the cache. Throws HostError if the program is missing or damaged.
  [[nodiscard]] Program copy_of(const Digest& digest) const;
  // Marks the program as used, and returns whether it is there without checking its files.
  [[nodiscard]] bool touch(const Digest& digest) const;
  void drop(const Digest& digest) const;
  // Drops the least recently used programs, but no `needed` one, until the rest fit. Returns whether they fit.
  [[nodiscard]] bool trim(std::uintmax_t bytes, const std::vector<Digest>& needed) const;
  [[nodiscard]] Launch launch(const Digest& digest, const Limits& limits) const;

 private:
  [[nodiscard]] Launch launch_of_program(const Digest& digest, const Limits& limits) const;
  [[nodiscard]] fs::path folder_of(const Digest& digest) const { return root_ / "programs" / digest.hex(); }

  fs::path root_;
};

// Writes files under `folder`, so that whichever user a sandbox runs as can read and execute them.
void write_for_sandbox(const fs::path& folder, const std::vector<File>& files);

// mark_used() dates a cache's entry to now, and drop_unused() removes the entries of `folder` that are a month old.
void mark_used(const fs::path& entry);
void drop_unused(const fs::path& folder);

}  // namespace liga::referee
