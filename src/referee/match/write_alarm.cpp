#include "match/write_alarm.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <utility>

namespace liga::referee {
namespace {

constinit thread_local std::atomic<unsigned> alarm_rings{0};

void count_ring(int /*signal*/) { alarm_rings.fetch_add(1, std::memory_order_relaxed); }

bool catch_rings() {
  struct sigaction action {};
  action.sa_handler = count_ring;
  action.sa_flags = SA_RESTART;
  sigset_t ring;
  sigemptyset(&ring);
  sigaddset(&ring, SIGIO);
  return ::sigaction(SIGIO, &action, nullptr) == 0 && ::pthread_sigmask(SIG_UNBLOCK, &ring, nullptr) == 0;
}

}  // namespace

void WriteAlarm::set(const Descriptor& pipe) {
  thread_local const bool catches = catch_rings();
  const f_owner_ex owner{F_OWNER_TID, ::gettid()};
  rings_seen_ = alarm_rings.load(std::memory_order_relaxed);
  is_set_ = catches && ::fcntl(pipe.get(), F_SETOWN_EX, &owner) == 0 &&
            ::fcntl(pipe.get(), F_SETFL, O_NONBLOCK | O_ASYNC) == 0;
}

void WriteAlarm::clear(const Descriptor& pipe) {
  if (std::exchange(is_set_, false)) ::fcntl(pipe.get(), F_SETFL, O_NONBLOCK);
}

bool WriteAlarm::has_rung() {
  const unsigned rings = alarm_rings.load(std::memory_order_relaxed);
  return std::exchange(rings_seen_, rings) != rings || !is_set_;
}

}  // namespace liga::referee
