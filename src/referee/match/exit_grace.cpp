#include "match/exit_grace.hpp"

#include <fcntl.h>

namespace liga::referee {
namespace {

constexpr std::chrono::milliseconds kLeastGrace{10};
constexpr std::chrono::seconds kLongestGrace{2};
// A runtime that is slow to start is also slow to print for the first time, so it gets this part of its allowance too.
constexpr int kAllowancePerGrace = 5;
// A bot that does not notice the end of its input answers its last question for ever, and never reaches a last line.
// It is told from a bot that prints a closing report by how many of its lines are repeats.
constexpr std::size_t kMostRepeats = 500;
constexpr std::size_t kMostLinesRemembered = 500;
constexpr int kSmallestPipe = 4096;

}  // namespace

ExitGrace::ExitGrace(BotProcess& process)
    : process_(&process), processor_at_start_(process.tree().meter().processor()) {
  // A bot that keeps writing soon blocks on a small pipe, which gives the core back before its time slice has ended.
  if (const Descriptor& output = process.tree().output) ::fcntl(output.get(), F_SETPIPE_SZ, kSmallestPipe);
}

bool ExitGrace::continues() {
  sandbox::ProcessTree& tree = process_->tree();
  if (tree.ending() || !tree.errors) return false;
  discard_output();
  if (repeats_ > kMostRepeats) return false;
  const auto waited = std::chrono::steady_clock::now() - began_;
  if (waited < kLeastGrace) return true;
  const auto used = tree.meter().processor() - processor_at_start_;
  if (waited > kLongestGrace || used > kLeastGrace + process_->allowance() / kAllowancePerGrace) return false;
  // A bot that is asleep may only be waiting for room in a pipe.
  return process_->wants_to_run() || process_->read_errors() || discard_output();
}

// Reads standard output once, and counts its repeated lines. Returns whether there was anything to read.
bool ExitGrace::discard_output() {
  bool has_read = process_->read_output();
  for (LineBuffer& lines = process_->lines(); lines.scan() != LineBuffer::Holds::no_line; lines.pop()) {
    has_read = true;
    const std::string line(lines.front());
    repeats_ += late_lines_.count(line);
    if (late_lines_.size() < kMostLinesRemembered) late_lines_.insert(line);
  }
  return has_read;
}

}  // namespace liga::referee
