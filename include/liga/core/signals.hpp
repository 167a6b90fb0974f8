#pragma once

#include <cstdint>
#include <exception>

// The process's handling of signals. Only the main thread sets it up, and any thread may call the other functions.
namespace liga {

// Call first in main, before any thread exists. It ignores SIGPIPE and SIGXFSZ, so that they become errors of a write,
// restores SIGCHLD, and holds SIGCONT back for times_resumed().
void prepare_signals();

// From now on the first SIGINT, SIGTERM or SIGHUP asks for a clean stop, and a second one ends the process.
void catch_interrupts();

// Gives the signal that asked for a stop, or 0 if none has.
int interruption();

// throw_if_interrupted() throws this to unwind work after a signal has asked for a stop.
class Interrupted : public std::exception {
 public:
  [[nodiscard]] const char* what() const noexcept override { return "interrupted"; }
};

void throw_if_interrupted();

// Counts how often the process was stopped and continued. The count has risen by the time any thread runs again.
std::uint64_t times_resumed();

}  // namespace liga
