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
    : launch_(std::move(launch)), callbacks_(std::move(callbacks)), tree_(sandbox.start(launch_.job)) {
  tree_->await_start();
}

// The judge shares the referee's core, so a quick one has answered by the time that a yield returns.
std::string_view JudgeProcess::exchange(std::string_view line) {
  if (lines_ > 0) output_.erase(0, std::exchange(line_end_, 0) + 1);
  unsent_ = line;
  write_input();
  ::sched_yield();
  read_output();
  if (!unsent_.empty() || !has_line()) await_line();
  if (++lines_ % kLinesBetweenChecks == 0) check_totals();
  return std::string_view(output_).substr(0, line_end_);
}

// Every turn makes these two system calls, so they bypass the C library's work for thread cancellation.
void JudgeProcess::write_input() {
  if (unsent_.empty()) return;
  const ssize_t size = ::syscall(SYS_write, tree_->input.get(), unsent_.data(), unsent_.size());
  if (size < 0 && errno != EAGAIN && errno != EPIPE) throw_host_error("write to a bot", errno);
  unsent_.remove_prefix(size >= 0 ? size : errno == EPIPE ? unsent_.size() : 0);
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

// Drops blank lines, and returns whether a whole line comes next.
bool JudgeProcess::has_line() {
  if (line_end_ == 0) output_.erase(0, output_.find_first_not_of(" \t\r\n"));
  line_end_ = std::min(output_.find('\n', line_end_), output_.size());
  if (line_end_ > games::judged::kLongestJudgeLine)
    throw BadJudge(Message{"judge.long_line", {{"most", std::int64_t{games::judged::kLongestJudgeLine / kMiB}}}});
  return line_end_ < output_.size();
}

void JudgeProcess::await_line() {
  sandbox::WorkTimer timer(*tree_);
  while (!tree_->ending()) {
    const bool wants_line = !has_line();
    if (!wants_line && unsent_.empty()) return;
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
  while (read_output()) continue;
  if (has_line()) return;
  // A last line needs no line feed if the judge exited by itself.
  const sandbox::Ending& ending = *tree_->ending();
  if (ending.cause == sandbox::Ending::Cause::exit && ending.code == 0) {
    if (!output_.empty()) return;
    throw BadJudge(Message{"judge.ended"});
  }
  for (int reads = 0; reads < kLastJudgeReads && read_errors(); ++reads) continue;
  throw BadJudge(ending_fault(ending, launch_, standard_error_.text()).message);
}

void JudgeProcess::check_totals() {
  callbacks_.throw_if_stopped();
  tree_->check_memory();
  if (tree_->meter().processor() > games::judged::kJudgeTimeForAMatch)
    throw BadJudge(Message{"judge.slow_match", {{"minutes", games::judged::kJudgeTimeForAMatch.count()}}});
}

std::string JudgeProcess::stop() {
  tree_->await_death();
  for (int reads = 0; reads < kLastJudgeReads && read_errors(); ++reads) continue;
  std::string text = standard_error_.text();
  if (callbacks_.take_standard_error) callbacks_.take_standard_error(text);
  return text;
}

}  // namespace liga::referee
