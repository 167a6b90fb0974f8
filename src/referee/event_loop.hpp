#pragma once

#include <boost/asio/basic_waitable_timer.hpp>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/basic_stream_descriptor.hpp>

#include <chrono>
#include <utility>

namespace liga::referee {

// A slot's io_context. Its handlers only raise flags, so all that happens in a match is in the order of one loop.
class EventLoop {
 public:
  // The longest that wait() blocks. One timer ticks for the life of the loop, so no answer has to set one.
  static constexpr std::chrono::milliseconds kTick{20};

  // Until one flag is raised, or the next tick.
  void wait() {
    if (!ticking_) tick();
    context_.run_one();
  }
  void wait_at_most(std::chrono::microseconds time) { context_.run_one_for(time); }
  // Raises every flag that is due now.
  void catch_up() { context_.poll(); }

 private:
  friend class Watch;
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

// Tells when a descriptor, which it borrows, is ready. It joins the loop only when it is first armed.
class Watch {
 public:
  enum class For { reading, writing };

  Watch(EventLoop& loop, For direction) : loop_(loop), stream_(loop.context_.get_executor()), direction_(direction) {}
  Watch(const Watch&) = delete;
  Watch& operator=(const Watch&) = delete;
  // Handlers point at this, so the loop must run them first. Stopping several watches beforehand saves it passes.
  ~Watch() {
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
  // Whether it has become ready since this was last asked.
  bool take() { return std::exchange(ready_, false); }
  // Call before the descriptor is closed.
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
