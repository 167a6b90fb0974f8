#pragma once

#include <sodium.h>

#include "liga/core/error.hpp"

namespace liga {

// Call before anything else of libsodium's.
inline void start_sodium() {
  static const bool started = sodium_init() >= 0;
  if (!started) throw HostError("cannot start libsodium");
}

}  // namespace liga
