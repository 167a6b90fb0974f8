#include "liga/sandbox/process_tree.hpp"

#include <poll.h>

#include <algorithm>
#include <csignal>

#include "helper_process.hpp"
#include "host_choice.hpp"
#include "init_pool.hpp"
#include "liga/core/assert.hpp"
#include "liga/core/text.hpp"
#include "protocol/ancillary_data.hpp"
#include "setup_failure.hpp"

namespace liga::sandbox {

namespace {

// An event loop that watches the socket may have made it non-blocking.
AncillaryData receive_report(const Descriptor& control, InitReport& report, int flags) {
  for (;;) {
    AncillaryData ancillary = receive_message(control.get(), std::as_writable_bytes(std::span(&report, 1)), flags);
    if (ancillary.size >= 0 || errno != EAGAIN || (flags & MSG_DONTWAIT) != 0) return ancillary;
    pollfd event{control.get(), POLLIN};
    ::poll(&event, 1, -1);
  }
}

}  // namespace

ProcessTree::ProcessTree(InitPool& pool, const Job& job)
    : pool_(pool), limits_(job.resources), listen_port_(job.listen_port) {}

ProcessTree::~ProcessTree() {
  if (!init_) return;
  kill();
  for (InitReport report; !dead_;) {
    const AncillaryData ancillary = receive_report(init_->control, report, 0);
    dead_ = ancillary.size <= 0 || report.kind == InitReport::Kind::finished;
  }
  // A cgroup never forgets that it has been full.
  if (is_init_reusable_ && !(init_->cgroup && init_->cgroup->ran_out_of_memory())) pool_.keep(std::move(init_));
}

// Init sends the scratch folder and the network before it starts the program.
void ProcessTree::await_start() {
  while (!meter_) receive(0);
}

int ProcessTree::events() const { return init_->control.get(); }

std::string ProcessTree::without_host_paths(std::string text) const {
  if (init_->confinement != Confinement::landlock || init_->scratch.source.empty()) return text;
  return replace_all(replace_all(text, init_->files.source, "/bot"), init_->scratch.source, "/tmp");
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
  end_with({StopCause::Cause::memory});
  kill();
}

void ProcessTree::set_stopped(bool stopped) {
  if (killed_ || dead_ || std::exchange(stopped_, stopped) == stopped) return;
  awaits_acknowledgement_ = send_command(init_->control, stopped ? InitCommand::stop : InitCommand::resume);
  while (awaits_acknowledgement_ && !dead_) receive(0);
}

void ProcessTree::kill() {
  if (std::exchange(killed_, true)) return;
  if (meter_) meter_->freeze();
  init_->killed_at = std::chrono::steady_clock::now();
  // The socket's end kills the tree too, but init then takes no other.
  const InitCommand command = InitCommand::kill;
  if (!send_message(events(), std::as_bytes(std::span(&command, 1)))) ::shutdown(events(), SHUT_WR);
}

void ProcessTree::await_death() {
  kill();
  while (!dead_) receive(0);
}

bool ProcessTree::receive(int flags) {
  InitReport report;
  AncillaryData ancillary = receive_report(init_->control, report, flags);
  if (ancillary.size < 0 && errno == EAGAIN) return false;
  if (ancillary.size <= 0) {
    dead_ = true;
    // The kernel may kill init when a cgroup is full. Nothing else that a bot does can reach init.
    if (!meter_ || !init_->cgroup || !init_->cgroup->ran_out_of_memory()) throw HostError(Message{"sandbox.killed"});
    meter_->freeze();
    end_with({StopCause::Cause::memory});
  } else if (report.kind == InitReport::Kind::started) {
    // From a pid namespace the message is about the program, and from elsewhere it comes in init's own name.
    meter_.emplace(init_->confinement == Confinement::namespaces ? ancillary.process : report.code, shape_,
                   std::chrono::nanoseconds(report.amount));
    if (init_->confinement == Confinement::landlock) meter_->count_as_waiting(ancillary.process);
  } else if (report.kind == InitReport::Kind::scratch || report.kind == InitReport::Kind::network) {
    if (ancillary.count == 0 || ancillary.truncated) throw_host_error("take over a program's folder or socket", EMFILE);
    if (report.kind == InitReport::Kind::scratch) {
      scratch_ = std::move(ancillary.descriptors[0]);
    } else {
      loopback.emplace(init_->confinement, listen_port_, std::move(ancillary.descriptors[0]),
                       std::move(ancillary.descriptors[1]));
    }
  } else {
    take(report);
  }
  return true;
}

void ProcessTree::take(const InitReport& report) {
  peak_kib_ = std::max(peak_kib_, report.amount);
  switch (report.kind) {
    case InitReport::Kind::failed:
      throw_setup_failure({report.step, report.code,
                           report.step == SetupStep::bind ? init_->bind_sources.at(report.bind) : init_->program},
                          host_choice() == nullptr ? std::nullopt : host_choice()->landlock_failure);
    case InitReport::Kind::call_blocked:
      end_with(init_->filter->ending_for(report.code));
      break;
    case InitReport::Kind::call_unlisted:
      unlisted_calls_.push_back(rule_for_call(report.code, report.command));
      break;
    case InitReport::Kind::exited:
    case InitReport::Kind::signalled:
      if (peak_kib_ * kKiB > limits_.memory || (init_->cgroup && init_->cgroup->ran_out_of_memory())) {
        end_with({StopCause::Cause::memory});
      } else if (report.kind == InitReport::Kind::exited) {
        end_with({StopCause::Cause::exit, report.code});
      } else if (report.code == SIGSYS && init_->filter) {
        end_with({StopCause::Cause::forbidden, 0, "a 32-bit system call, or raise(SIGSYS)"});
      } else {
        end_with({StopCause::Cause::signal, report.code});
      }
      break;
    case InitReport::Kind::finished:
      dead_ = true;
      is_init_reusable_ = report.code != 0;
      break;
    default:
      awaits_acknowledgement_ = false;
  }
}

// The first cause is the one that counts.
void ProcessTree::end_with(StopCause ending) {
  ending.unlisted_calls = unlisted_calls_;
  if (!ending_) ending_ = std::move(ending);
}

}  // namespace liga::sandbox
