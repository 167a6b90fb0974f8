#pragma once

#include <cstdint>
#include <exception>

namespace liga {

// Call first in main, before any thread exists. It ignores SIGPIPE and SIGXFSZ, so that they become errors of a write,
// restores SIGCHLD, and holds SIGCONT back for times_resumed().
void prepare_signals();

// From now on the first SIGINT, SIGTERM or SIGHUP asks for a clean stop, and a second one ends the process.
void catch_interrupts();

// The signal that asked for a stop, or 0. Any thread may ask.
int interruption();

// Unwinds work that was asked to stop.
class Interrupted : public std::exception {
 public:
  [[nodiscard]] const char* what() const noexcept override { return "interrupted"; }
};

void throw_if_interrupted();

// A count that has risen by the time any thread runs again after the process was stopped and continued.
std::uint64_t times_resumed();

}  // namespace liga
