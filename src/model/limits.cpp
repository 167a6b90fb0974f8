#include "liga/model/limits.hpp"

namespace liga {

std::vector<Setting> Limits::definitions() const {
  return {
      {"memory_mib", "memory for each bot, in MiB", memory_mib, 16, 16384},
      {"threads", "threads for each bot", threads, 1, 256},
      {"scratch_mib", "room for each bot's temporary files, in MiB", scratch_mib, 1, 1024},
  };
}

Limits Limits::from(const Settings& settings) {
  return {settings.number("memory_mib"), settings.number("threads"), settings.number("scratch_mib")};
}

}  // namespace liga
