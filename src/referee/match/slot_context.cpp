#include "match/slot_context.hpp"

#include <fcntl.h>

#include "liga/core/error.hpp"
#include "liga/core/signals.hpp"

namespace liga::referee {
namespace {

// No interval outlasts a tick unless the referee or the whole machine was stopped.
constexpr nanoseconds kStallAfter = EventLoop::kTick + std::chrono::milliseconds(10);
constexpr std::chrono::microseconds kTooShortToStall{200};

sandbox::ThreadTimes times_of(const SlotContext& slot) {
  return sandbox::read_thread_times(slot.schedstat).value_or(sandbox::ThreadTimes());
}

}  // namespace

SlotContext::SlotContext(sandbox::Protection protection, const std::atomic<bool>& abandon_flag)
    : sandbox(protection),
      schedstat(::open("/proc/thread-self/schedstat", O_RDONLY | O_CLOEXEC)),
      abandoned(abandon_flag) {
  if (!schedstat && errno != ENOENT) throw_host_error("read the scheduler's statistics", errno);
}

void SlotContext::throw_if_stopped() const {
  if (abandoned) throw Interrupted();
  throw_if_interrupted();
}

void RefereeMeter::restart() {
  times_ = times_of(slot_);
  resumed_ = times_resumed();
}

Interval RefereeMeter::read(nanoseconds length) {
  const sandbox::ThreadTimes before = std::exchange(times_, times_of(slot_));
  Interval interval{length, times_.waiting - before.waiting, false, times_.running - before.running};
  if (length > kTooShortToStall) {
    const std::uint64_t resumed_before = std::exchange(resumed_, times_resumed());
    interval.stalled = resumed_ != resumed_before || length - interval.lateness > kStallAfter;
  }
  return interval;
}

}  // namespace liga::referee
