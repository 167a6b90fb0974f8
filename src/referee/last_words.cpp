#include "last_words.hpp"

namespace liga::referee {
namespace {

constexpr std::chrono::milliseconds kLeastGrace{10};
constexpr std::chrono::seconds kLongestGrace{2};
// A runtime that is slow to start is also slow to print for the first time, so it gets this part of its allowance too.
constexpr int kAllowancePerGrace = 5;

}  // namespace

LastWords::LastWords(BotProcess& process)
    : process_(&process), processor_at_start_(process.tree().meter().processor()) {}

bool LastWords::awaited() {
  sandbox::ProcessTree& tree = process_->tree();
  if (tree.ending() || !tree.errors) return false;
  const auto waited = std::chrono::steady_clock::now() - began_;
  if (waited < kLeastGrace) return true;
  const auto used = tree.meter().processor() - processor_at_start_;
  if (waited > kLongestGrace || used > kLeastGrace + process_->allowance() / kAllowancePerGrace) return false;
  // One that is asleep may only be waiting for room in the pipe.
  return process_->wants_to_run() || process_->read_errors();
}

}  // namespace liga::referee
