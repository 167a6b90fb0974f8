#include "liga/sandbox/process_tree.hpp"

#include <poll.h>

#include <algorithm>
#include <csignal>

#include "ancillary_data.hpp"
#include "cgroup.hpp"
#include "liga/core/assert.hpp"
#include "setup_failure.hpp"
#include "syscall_filter.hpp"

namespace liga::sandbox {

namespace {

// An event loop that watches the socket may have made it non-blocking.
AncillaryData receive_report(const Descriptor& control, HelperReport& report, int flags) {
  for (;;) {
    AncillaryData ancillary = receive_message(control.get(), std::as_writable_bytes(std::span(&report, 1)), flags);
    if (ancillary.size >= 0 || errno != EAGAIN || (flags & MSG_DONTWAIT) != 0) return ancillary;
    pollfd event{control.get(), POLLIN};
    ::poll(&event, 1, -1);
  }
}

}  // namespace

ProcessTree::ProcessTree() = default;

ProcessTree::~ProcessTree() {
  if (!control_) return;
  kill();
  for (HelperReport report; !dead_;) {
    const AncillaryData ancillary = receive_report(control_, report, 0);
    dead_ = ancillary.size <= 0 || report.kind == HelperReport::Kind::finished;
  }
}

void ProcessTree::await_start() {
  while (!meter_ || awaits_scratch_ || awaits_network_) receive(0);
}

void ProcessTree::read_events() {
  while (!dead_ && receive(MSG_DONTWAIT)) continue;
}

Meter& ProcessTree::meter() {
  LIGA_ASSERT(meter_.has_value());
  return *meter_;
}

void ProcessTree::check_memory() {
  if (killed_ || ending_) return;
  peak_kib_ = std::max(peak_kib_, meter().peak_memory_kib());
  if (peak_kib_ * kKiB <= limits_.memory) return;
  end_with({Ending::Cause::memory});
  kill();
}

void ProcessTree::set_stopped(bool stopped) {
  if (killed_ || dead_ || std::exchange(stopped_, stopped) == stopped) return;
  const StopCommand command = stopped ? StopCommand::stop : StopCommand::resume;
  awaits_acknowledgement_ = send_message(control_.get(), std::as_bytes(std::span(&command, 1)));
  while (awaits_acknowledgement_ && !dead_) receive(0);
}

void ProcessTree::kill() {
  if (std::exchange(killed_, true)) return;
  if (meter_) meter_->freeze();
  ::shutdown(control_.get(), SHUT_WR);
}

void ProcessTree::await_death() {
  kill();
  while (!dead_) receive(0);
}

bool ProcessTree::receive(int flags) {
  HelperReport report;
  AncillaryData ancillary = receive_report(control_, report, flags);
  if (ancillary.size < 0 && errno == EAGAIN) return false;
  if (ancillary.size <= 0) {
    dead_ = true;
    // The kernel may kill init when a cgroup is full. Nothing else that a bot does can reach init.
    if (!meter_ || !cgroup_ || !cgroup_->ran_out_of_memory()) throw HostError(Message{"sandbox.killed"});
    meter_->freeze();
    end_with({Ending::Cause::memory});
  } else if (report.kind == HelperReport::Kind::started) {
    meter_.emplace(filter_ ? ancillary.process : report.code, shape_, std::chrono::nanoseconds(report.amount));
  } else if (report.kind == HelperReport::Kind::scratch || report.kind == HelperReport::Kind::network) {
    if (ancillary.count == 0 || ancillary.truncated) throw_host_error("take over a program's folder or socket", EMFILE);
    const bool is_scratch = report.kind == HelperReport::Kind::scratch;
    (is_scratch ? scratch_ : listener) = std::move(ancillary.descriptors[0]);
    if (!is_scratch) diagnostics = std::move(ancillary.descriptors[1]);
    (is_scratch ? awaits_scratch_ : awaits_network_) = false;
  } else {
    take(report);
  }
  return true;
}

void ProcessTree::take(const HelperReport& report) {
  peak_kib_ = std::max(peak_kib_, report.amount);
  switch (report.kind) {
    case HelperReport::Kind::failed:
      throw_setup_failure(report.step, report.code,
                          report.step == SetupStep::bind ? bind_sources_.at(report.bind) : program_);
    case HelperReport::Kind::call_blocked:
      end_with(filter_->ending_for(report.code));
      break;
    case HelperReport::Kind::call_unlisted:
      unlisted_calls_.push_back(rule_for_call(report.code, report.command));
      break;
    case HelperReport::Kind::exited:
    case HelperReport::Kind::signalled:
      if (peak_kib_ * kKiB > limits_.memory || (cgroup_ && cgroup_->ran_out_of_memory())) {
        end_with({Ending::Cause::memory});
      } else if (report.kind == HelperReport::Kind::exited) {
        end_with({Ending::Cause::exit, report.code});
      } else if (report.code == SIGSYS && filter_) {
        end_with({Ending::Cause::forbidden, 0, "a 32-bit system call, or raise(SIGSYS)"});
      } else {
        end_with({Ending::Cause::signal, report.code});
      }
      break;
    case HelperReport::Kind::finished:
      dead_ = true;
      break;
    default:
      awaits_acknowledgement_ = false;
  }
}

// The first cause is the one that counts.
void ProcessTree::end_with(Ending ending) {
  ending.unlisted_calls = unlisted_calls_;
  if (!ending_) ending_ = std::move(ending);
}

}  // namespace liga::sandbox
