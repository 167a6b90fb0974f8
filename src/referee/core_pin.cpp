#include "core_pin.hpp"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <map>
#include <mutex>

namespace liga::referee {
namespace {

struct Cores {
  Cores() {
    if (::sched_getaffinity(::getpid(), sizeof inherited, &inherited) != 0)
      CPU_SET(std::max(::sched_getcpu(), 0), &inherited);
    for (int core = 0; core < CPU_SETSIZE; ++core) {
      if (CPU_ISSET(core, &inherited)) claims[core] = 0;
    }
  }

  // Among equally used cores this keeps the kernel's choice, because the kernel knows of other programs.
  int claim(int weight) {
    const int current = ::sched_getcpu();
    const std::lock_guard lock(mutex);
    const auto best = std::ranges::min_element(
        claims, {}, [&](const auto& entry) { return std::pair(entry.second, entry.first != current); });
    best->second += weight;
    return best->first;
  }

  void release(int core, int weight) {
    const std::lock_guard lock(mutex);
    claims[core] -= weight;
  }

  cpu_set_t inherited{};
  std::mutex mutex;
  std::map<int, int> claims;
};

Cores& cores() {
  static Cores all;
  return all;
}

bool set_policy(int policy) {
  const sched_param none{};
  return ::sched_setscheduler(0, policy, &none) == 0;
}

}  // namespace

std::size_t CorePin::core_count() { return cores().claims.size(); }

CorePin::CorePin(Use use)
    : weight_(use == Use::busy ? 1 : 0),
      core_(cores().claim(weight_)),
      made_batch_(::sched_getscheduler(0) == SCHED_OTHER && set_policy(SCHED_BATCH)) {
  cpu_set_t only{};
  CPU_SET(core_, &only);
  ::sched_setaffinity(0, sizeof only, &only);
}

CorePin::~CorePin() {
  ::sched_setaffinity(0, sizeof cores().inherited, &cores().inherited);
  if (made_batch_) set_policy(SCHED_OTHER);
  cores().release(core_, weight_);
}

}  // namespace liga::referee
