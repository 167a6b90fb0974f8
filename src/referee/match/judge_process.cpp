#include "match/judge_process.hpp"

#include <poll.h>
#include <sched.h>
#include <sys/syscall.h>

#include <array>
#include <cerrno>

#include "liga/core/text.hpp"
#include "liga/sandbox/work_timer.hpp"
#include "match/fault_messages.hpp"

namespace liga::referee {
namespace {

using games::judged::BadJudge;

constexpr std::size_t kJudgeChunk = 64 * kKiB;
constexpr int kLastJudgeReads = 16;
// A judge that always answers at once is never waited for, so its totals are also checked after this many lines.
constexpr int kLinesBetweenChecks = 256;

}  // namespace

JudgeProcess::JudgeProcess(sandbox::Sandbox& sandbox, Launch launch, Callbacks callbacks)
    : sandbox_(sandbox),
      launch_(std::move(launch)),
      callbacks_(std::move(callbacks)),
      tree_(sandbox.start(launch_.job)) {
  tree_->await_start();
}

void JudgeProcess::restart() {
  check_totals();
  earlier_runs_ += tree_->meter().processor();
  read_last_errors();
  tree_ = sandbox_.start(launch_.job);
  tree_->await_start();
  unsent_ = {};
  ends_input_ = false;
  output_.clear();
  line_begin_ = line_end_ = 0;
}

void JudgeProcess::send(std::string_view text) {
  unsent_ = text;
  write_input();
}

void JudgeProcess::end_input() {
  ends_input_ = true;
  if (unsent_.empty()) tree_->input.close();
}

// The judge shares the referee's core, so a quick one has answered by the time that a yield returns.
std::optional<std::string_view> JudgeProcess::next_line() {
  if (!has_line()) {
    output_.erase(0, line_begin_);
    line_end_ -= std::exchange(line_begin_, 0);
    ::sched_yield();
    read_output();
  }
  if ((!unsent_.empty() || !has_line()) && !await_line()) return std::nullopt;
  if (++lines_ % kLinesBetweenChecks == 0) check_totals();
  const std::string_view line = std::string_view(output_).substr(line_begin_, line_end_ - line_begin_);
  line_begin_ = line_end_ = std::min(line_end_ + 1, output_.size());
  return line;
}

// Every turn makes these two system calls, so they bypass the C library's work for thread cancellation.
void JudgeProcess::write_input() {
  if (unsent_.empty()) return;
  const ssize_t size = ::syscall(SYS_write, tree_->input.get(), unsent_.data(), unsent_.size());
  if (size < 0 && errno != EAGAIN && errno != EPIPE) throw_host_error("write to a bot", errno);
  unsent_.remove_prefix(size >= 0 ? size : errno == EPIPE ? unsent_.size() : 0);
  if (ends_input_ && unsent_.empty()) tree_->input.close();
}

bool JudgeProcess::read_output() {
  if (!tree_->output || has_line()) return false;
  std::array<char, kJudgeChunk> chunk;
  const ssize_t size = ::syscall(SYS_read, tree_->output.get(), chunk.data(), chunk.size());
  if (size > 0) output_.append(chunk.data(), size);
  if (size == 0) tree_->output.close();
  return size > 0;
}

bool JudgeProcess::read_errors() {
  if (!tree_->errors) return false;
  std::array<char, kJudgeChunk> chunk;
  const ssize_t size = ::read(tree_->errors.get(), chunk.data(), chunk.size());
  if (size > 0) standard_error_.append({chunk.data(), static_cast<std::size_t>(size)});
  if (size == 0) tree_->errors.close();
  return size > 0;
}

void JudgeProcess::read_last_errors() {
  tree_->await_death();
  for (int reads = 0; reads < kLastJudgeReads && read_errors(); ++reads) continue;
}

bool JudgeProcess::has_line() {
  line_end_ = std::min(output_.find('\n', line_end_), output_.size());
  if (line_end_ - line_begin_ > games::judged::kLongestJudgeLine) games::judged::refuse_long_line();
  return line_end_ < output_.size();
}

// Returns false if the judge has exited with success and has no more to say.
bool JudgeProcess::await_line() {
  sandbox::WorkTimer timer(*tree_);
  while (!tree_->ending()) {
    const bool wants_line = !has_line();
    if (!wants_line && unsent_.empty()) return true;
    std::array<pollfd, 4> events{{{unsent_.empty() ? -1 : tree_->input.get(), POLLOUT},
                                  {wants_line ? tree_->output.get() : -1, POLLIN},
                                  {tree_->errors.get(), POLLIN},
                                  {tree_->events(), POLLIN}}};
    ::poll(events.data(), events.size(), sandbox::WorkTimer::kTick.count());
    if (events[0].revents != 0) write_input();
    if (events[1].revents != 0) read_output();
    if (events[2].revents != 0) read_errors();
    if (events[3].revents != 0) tree_->read_events();
    if (!timer.tick()) continue;
    check_totals();
    if (timer.spent() < games::judged::kJudgeTimeForALine) continue;
    const bool is_reading = tree_->meter().reads_input() != sandbox::Meter::Reading::no;
    throw BadJudge(Message{is_reading ? "judge.unflushed" : "judge.slow",
                           {{"seconds", games::judged::kJudgeTimeForALine.count()}}});
  }
  unsent_ = {};
  while (read_output()) continue;
  if (has_line()) return true;
  // A last line needs no line feed if the judge exited by itself.
  const sandbox::StopCause& ending = *tree_->ending();
  if (ending.cause == sandbox::StopCause::Cause::exit && ending.code == 0) return line_begin_ < output_.size();
  read_last_errors();
  throw BadJudge(ending_fault(ending, launch_, standard_error_.text()).message);
}

void JudgeProcess::check_totals() {
  callbacks_.throw_if_stopped();
  tree_->check_memory();
  if (earlier_runs_ + tree_->meter().processor() > games::judged::kJudgeTimeForAMatch)
    throw BadJudge(Message{"judge.slow_match", {{"minutes", games::judged::kJudgeTimeForAMatch.count()}}});
}

std::string JudgeProcess::stop() {
  read_last_errors();
  std::string text = standard_error_.text();
  if (callbacks_.take_standard_error) callbacks_.take_standard_error(text);
  return text;
}

}  // namespace liga::referee
