#pragma once

#include <cstdint>
#include <vector>

#include "liga/model/settings.hpp"

namespace liga {

// What each of a bot's process trees may use, besides its clock. A language may add to these for its runtime.
struct Limits {
  std::int64_t memory_mib = 256;
  std::int64_t threads = 16;
  std::int64_t scratch_mib = 16;

  // With these as their defaults.
  [[nodiscard]] std::vector<Setting> definitions() const;
  // `settings` has them all.
  static Limits from(const Settings& settings);
};

}  // namespace liga
