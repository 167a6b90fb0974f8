#pragma once

#include <cstdio>
#include <cstdlib>

namespace liga {

[[noreturn]] inline void assertion_failed(const char* condition, const char* file, int line) {
  (void)std::fprintf(stderr, "liga: internal error at %s:%d: %s\n", file, line, condition);
  std::abort();
}

}  // namespace liga

// Checks an invariant in every build, and aborts if it is broken. No input from a bot or a user may be able to break
// it.
#define LIGA_ASSERT(condition) ((condition) ? void() : ::liga::assertion_failed(#condition, __FILE__, __LINE__))
