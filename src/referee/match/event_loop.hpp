#pragma once

#include <boost/asio/basic_waitable_timer.hpp>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/basic_stream_descriptor.hpp>

#include <chrono>
#include <utility>

namespace liga::referee {

// Wraps a slot's io_context. Its handlers only set flags, so the match's own loop decides the order of everything.
class EventLoop {
 public:
  // wait() blocks for at most this long. One timer ticks for the life of the loop, so no answer has to set one.
  static constexpr std::chrono::milliseconds kTick{20};

  // Blocks until one flag is set, or until the next tick.
  void wait() {
    if (!ticking_) tick();
    context_.run_one();
  }
  void wait_at_most(std::chrono::microseconds time) { context_.run_one_for(time); }
  // Sets the flag of every watch that is ready now, without blocking.
  void poll() { context_.poll(); }

 private:
  friend class DescriptorWatch;
  using Executor = boost::asio::io_context::executor_type;
  using Steady = std::chrono::steady_clock;

  void tick() {
    ticking_ = true;
    timer_.expires_after(kTick);
    timer_.async_wait([this](const boost::system::error_code&) { ticking_ = false; });
  }

  boost::asio::io_context context_{BOOST_ASIO_CONCURRENCY_HINT_UNSAFE};
  boost::asio::executor_work_guard<Executor> work_{context_.get_executor()};
  boost::asio::basic_waitable_timer<Steady, boost::asio::wait_traits<Steady>, Executor> timer_{context_.get_executor()};
  bool ticking_ = false;
};

// Tells when a borrowed descriptor is ready. The descriptor joins the loop only when the watch is first armed.
class DescriptorWatch {
 public:
  enum class For { reading, writing };

  explicit DescriptorWatch(EventLoop& loop, For direction = For::reading)
      : loop_(loop), stream_(loop.context_.get_executor()), direction_(direction) {}
  // Pending handlers point at this watch, so the loop must run them. Stopping several watches first saves passes.
  ~DescriptorWatch() {
    stop();
    while (armed_) loop_.context_.poll_one();
  }

  // Throws boost::system::system_error if the kernel has no room.
  void arm(int descriptor) {
    if (armed_ || ready_) return;
    if (!stream_.is_open()) stream_.assign(descriptor);
    stream_.async_wait(direction_ == For::reading ? Stream::wait_read : Stream::wait_write,
                       [this](const boost::system::error_code&) {
                         armed_ = false;
                         ready_ = true;
                       });
    armed_ = true;
  }
  // Returns whether the descriptor has become ready since the last call.
  bool take() { return std::exchange(ready_, false); }
  // Call this before the descriptor is closed.
  void stop() {
    if (stream_.is_open()) stream_.release();
  }

 private:
  using Stream = boost::asio::posix::basic_stream_descriptor<EventLoop::Executor>;

  EventLoop& loop_;
  Stream stream_;
  For direction_;
  bool armed_ = false;
  bool ready_ = false;
};

}  // namespace liga::referee
