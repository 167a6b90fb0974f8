#include "liga/model/limits.hpp"

namespace liga {

const std::vector<Setting>& Limits::definitions() {
  static const std::vector<Setting> all = {
      {"memory_mib", "memory for each bot, in MiB", Limits().memory_mib, 16, 16384},
      {"threads", "threads for each bot", Limits().threads, 1, 256},
      {"scratch_mib", "room for each bot's temporary files, in MiB", Limits().scratch_mib, 1, 1024},
  };
  return all;
}

Limits Limits::from(const Settings& settings) {
  const Settings own = Settings::of(definitions(), settings);
  return {own.number("memory_mib"), own.number("threads"), own.number("scratch_mib")};
}

}  // namespace liga
