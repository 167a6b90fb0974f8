#include "match/fault_messages.hpp"

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>

#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"

namespace liga::referee {
namespace {

using games::RuleViolation;
using sandbox::StopCause;

// A runtime reports a lack of memory last, so only this much of the end of standard error is searched.
constexpr std::size_t kStandardErrorTail = 4096;

Message for_signal(int signal) {
  const char* name = ::sigabbrev_np(signal);
  Message message{"crash.signal", {{"signal", name != nullptr ? std::string("SIG") + name : std::to_string(signal)}}};
  if (signal == SIGSEGV || signal == SIGBUS) message.code = "crash.memory_access";
  if (signal == SIGFPE) message.code = "crash.division";
  if (signal == SIGABRT) message.code = "crash.abort";
  if (signal == SIGILL || signal == SIGTRAP) message.code = "crash.instruction";
  if (signal == SIGKILL) message.code = "crash.killed";
  return message;
}

bool says_out_of_memory(const Launch& launch, std::string_view standard_error) {
  standard_error.remove_prefix(standard_error.size() - std::min(standard_error.size(), kStandardErrorTail));
  return std::ranges::any_of(launch.out_of_memory,
                             [&](const std::string& sign) { return contains(standard_error, sign); });
}

std::int64_t whole_ms(std::chrono::microseconds time) {
  return std::chrono::round<std::chrono::milliseconds>(time).count();
}

}  // namespace

RuleViolation ending_fault(const StopCause& ending, const Launch& launch, std::string_view standard_error) {
  if (ending.cause == StopCause::Cause::forbidden)
    return {FaultKind::forbidden, {"forbidden.call", {{"call", ending.call}}}};
  const bool failed = ending.cause == StopCause::Cause::signal || ending.code != 0;
  if (ending.cause == StopCause::Cause::memory || (failed && says_out_of_memory(launch, standard_error))) {
    return {FaultKind::memory, {"memory.limit", {{"limit", launch.memory_mib}}}};
  }
  RuleViolation fault{FaultKind::exit, {failed ? "exit.failure" : "exit.early", {{"status", ending.code}}}};
  if (ending.cause == StopCause::Cause::signal) fault = {FaultKind::crash, for_signal(ending.code)};
  name_unlisted_calls(fault, ending.unlisted_calls, launch);
  return fault;
}

void name_unlisted_calls(RuleViolation& fault, const std::vector<std::string>& calls, const Launch& launch) {
  if (calls.empty()) return;
  fault.message = {kAfterUnlistedCalls,
                   {{"ending", fault.message}, {"calls", join(calls, ", ")}, {"profile", launch.job.profile}}};
}

RuleViolation timeout_fault(const TimeoutFacts& facts) {
  Message message{"timeout.spent",
                  {{"limit", facts.control.time.count()},
                   {"processor", whole_ms(facts.resource_use.processor)},
                   {"idle", whole_ms(facts.resource_use.idle)}}};
  const std::string_view part = trim(facts.part_of_line);
  if (facts.stretched) {
    message.code = "timeout.stretched";
  } else if (facts.unread_input) {
    message.code = "timeout.unread";
  } else if (facts.awaited_input && !part.empty()) {
    message.code = "timeout.unfinished_line";
    message.arguments.push_back({"line", excerpt(part)});
  } else if (facts.awaited_input && facts.lines_printed > 0) {
    message.code = facts.shape.until.empty() ? "timeout.few_lines" : "timeout.no_last_line";
    message.arguments.insert(message.arguments.end(), {{"printed", static_cast<std::int64_t>(facts.lines_printed)},
                                                       {"lines", static_cast<std::int64_t>(facts.shape.lines)},
                                                       {"until", excerpt(facts.shape.until)},
                                                       {"line", excerpt(facts.last_printed)}});
  } else if (facts.awaited_input) {
    message.code = "timeout.unflushed";
  } else if (facts.wait) {
    return waiting_fault(*facts.wait, facts.control);
  } else if (facts.control.per == games::TimeControl::Per::move) {
    message.code = "timeout.move";
  }
  return {FaultKind::timeout, std::move(message)};
}

RuleViolation waiting_fault(sandbox::Meter::Wait wait, games::TimeControl control) {
  constexpr std::array<const char*, 6> kNames = {"other", "lock", "child", "event", "signal", "timer"};
  return {FaultKind::timeout,
          {"timeout.waiting", {{"limit", control.time.count()}, {"what", kNames.at(static_cast<std::size_t>(wait))}}}};
}

RuleViolation long_line_fault(std::string_view line, std::size_t limit) {
  return {FaultKind::bad_reply,
          {"bad_reply.long_line", {{"limit", static_cast<std::int64_t>(limit)}, {"line", excerpt(line, 40)}}}};
}

}  // namespace liga::referee
