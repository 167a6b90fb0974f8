#include "match/bot_process.hpp"

#include <sched.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>

#include <array>
#include <cerrno>

namespace liga::referee {
namespace {

// A pipe holds no more than this unless its size is raised, which a sandboxed bot cannot do.
constexpr std::size_t kPipeSize = 64 * kKiB;
constexpr int kLastReads = 16;

// A bot gets this much of the processor to finish what it prints after its last answer of a deal. A bot that thinks on
// is never at rest, so it is waited for only a few times.
constexpr std::chrono::milliseconds kProcessorToFinish{1};
constexpr std::chrono::milliseconds kLongestWaitForRest{100};
constexpr int kMostFruitlessWaits = 20;

}  // namespace

// Every deal makes these system calls, so they bypass the C library, whose wrappers do work for thread cancellation.
void BotProcess::send() {
  if (unsent_input_.empty()) return;
  const ssize_t size = tree_->input
                           ? ::syscall(SYS_write, tree_->input.get(), unsent_input_.data(), unsent_input_.size())
                           : std::ssize(unsent_input_);
  sent_in_deal_ += std::max<ssize_t>(size, 0);
  if (size == std::ssize(unsent_input_)) {
    unsent_input_.clear();
  } else if (size >= 0 || errno == EAGAIN) {
    unsent_input_.erase(0, std::max<ssize_t>(size, 0));
    input_watch_.arm(tree_->input.get());
  } else if (errno == EPIPE) {
    end_input();
  } else {
    throw_host_error("write to a bot", errno);
  }
}

void BotProcess::listen(bool for_line) {
  if (for_line && tree_->output) output_watch_.arm(tree_->output.get());
  if (tree_->errors) errors_watch_.arm(tree_->errors.get());
  if (!tree_->ending()) events_watch_.arm(tree_->events());
}

bool BotProcess::handle_events() {
  bool served = false;
  if (output_watch_.take()) served = read_output();
  if (errors_watch_.take()) served = read_errors() || served;
  if (input_watch_.take()) {
    send();
    served = true;
  }
  if (events_watch_.take()) tree_->read_events();
  return served;
}

bool BotProcess::read_output() {
  if (!tree_->output || lines_.scan() != LineBuffer::Holds::no_line) return false;
  const std::span<char> room = lines_.room();
  const ssize_t size = ::syscall(SYS_read, tree_->output.get(), room.data(), room.size());
  if (size > 0) lines_.filled(size);
  if (size == 0) {
    output_watch_.stop();
    tree_->output.close();
  }
  return size >= 0;
}

bool BotProcess::read_errors() {
  if (!tree_->errors) return false;
  std::array<char, kPipeSize> chunk;
  const ssize_t size = ::read(tree_->errors.get(), chunk.data(), chunk.size());
  if (size > 0) keep_errors({chunk.data(), static_cast<std::size_t>(size)});
  if (size == 0) {
    errors_watch_.stop();
    tree_->errors.close();
  }
  return size >= 0;
}

void BotProcess::keep_errors(std::string_view bytes) {
  errors_alarm_.clear(tree_->errors);
  standard_error_.append(bytes);
  if (!has_sure_start_ && passages_.last_deal() != deal_ && has_yet_to_read_deal()) {
    passages_.append(earlier_deal_, true, bytes);
  } else {
    passages_.append(deal_, has_sure_start_, bytes);
  }
}

bool BotProcess::has_yet_to_read_deal() const {
  int unread = 0;
  return tree_->input && ::ioctl(tree_->input.get(), FIONREAD, &unread) == 0 &&
         static_cast<std::size_t>(unread) >= sent_in_deal_;
}

// Many bots print just after they answer, and the referee may have taken the core from them in between. So a bot that
// is known to print is given the time to finish. In the first deal that is not yet known, and every bot gets it.
void BotProcess::begin_deal(int deal) {
  const bool ends_first_deal = earlier_deal_ == 0;
  if (standard_error_.empty() && tree_->errors) {
    if (ends_first_deal) errors_alarm_.set(tree_->errors);
    if (errors_alarm_.has_rung()) read_errors();
  }
  has_sure_start_ = tree_->errors && (ends_first_deal || !standard_error_.empty()) && await_rest();
  earlier_deal_ = std::exchange(deal_, deal);
  sent_in_deal_ = 0;
}

// Reads standard error until the bot is asleep with nothing more to be read, and returns whether it came to that.
bool BotProcess::await_rest() {
  const auto began = std::chrono::steady_clock::now();
  std::optional<nanoseconds> processor_at_start;
  for (read_errors();;) {
    const bool is_running = wants_to_run();
    // A bot that is asleep may only have been waiting for room in the pipe.
    if (!read_errors() && !is_running) return true;
    if (fruitless_waits_ == kMostFruitlessWaits) return false;
    const nanoseconds processor = tree_->meter().processor();
    if (!processor_at_start) processor_at_start = processor;
    if (processor - *processor_at_start > kProcessorToFinish ||
        std::chrono::steady_clock::now() - began > kLongestWaitForRest) {
      ++fruitless_waits_;
      return false;
    }
    ::sched_yield();
  }
}

void BotProcess::read_remaining() {
  // With the sandbox off, a pipe may have a writer outside the tree.
  for (int reads = 0; reads < kLastReads * kLastReads && read_output(); ++reads) continue;
  for (int reads = 0; reads < kLastReads && read_errors(); ++reads) continue;
}

void BotProcess::end_input() {
  unsent_input_.clear();
  input_watch_.stop();
  tree_->input.close();
}

void BotProcess::kill() {
  for (DescriptorWatch* watch : {&input_watch_, &output_watch_, &errors_watch_, &events_watch_}) watch->stop();
  tree_->kill();
}

}  // namespace liga::referee
