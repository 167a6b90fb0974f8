#pragma once

#include <sodium.h>

#include "liga/core/error.hpp"

namespace liga {

// Call this before using libsodium, which otherwise has no random generator and falls back on its slowest BLAKE2b.
inline void start_sodium() {
  static const bool started = sodium_init() >= 0;
  if (!started) throw HostError("cannot start libsodium");
}

}  // namespace liga
