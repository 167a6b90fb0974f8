#include "liga/sandbox/work_timer.hpp"

#include <algorithm>
#include <utility>

namespace liga::sandbox {

// Most work ends within a tick, so the first tick only sets the mark from which processor time is counted.
bool WorkTimer::tick() {
  using Duration = std::chrono::steady_clock::duration;
  const auto now = std::chrono::steady_clock::now();
  if (now - read_at_ < kTick) return false;
  const auto processor = tree_.meter().processor();
  const auto ran = processor - processor_.value_or(processor);
  was_idle_ = processor_ == processor;
  processor_ = processor;
  const auto rest = std::max(now - std::exchange(read_at_, now) - ran, Duration());
  spent_ += ran + (tree_.meter().wants_to_run() ? rest / 4 : std::min<Duration>(rest, 10 * kTick));
  return true;
}

}  // namespace liga::sandbox
