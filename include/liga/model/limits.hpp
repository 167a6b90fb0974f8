#pragma once

#include <cstdint>
#include <vector>

#include "liga/model/settings.hpp"

namespace liga {

// What each process tree of a bot may use, besides its clock. A language may add to these limits for its runtime. It is
// a plain value that any thread may use.
struct Limits {
  std::int64_t memory_mib = 256;
  std::int64_t threads = 16;
  std::int64_t scratch_mib = 16;

  // Describes the limits as settings, with this object's values as their defaults.
  [[nodiscard]] std::vector<Setting> definitions() const;
  // Reads the limits from `settings`, and aborts if one is missing.
  static Limits from(const Settings& settings);
};

}  // namespace liga
