#include "liga/sandbox/tree.hpp"

#include <poll.h>

#include <algorithm>
#include <csignal>

#include "cgroup.hpp"
#include "filter.hpp"
#include "parcel.hpp"
#include "remedy.hpp"

namespace liga::sandbox {

namespace {

// Whoever watches the socket may have made it one that does not block.
Parcel receive_report(const Descriptor& control, Report& report, int flags) {
  for (;;) {
    Parcel parcel = receive_parcel(control.get(), std::as_writable_bytes(std::span(&report, 1)), flags);
    if (parcel.size >= 0 || errno != EAGAIN || (flags & MSG_DONTWAIT) != 0) return parcel;
    pollfd event{control.get(), POLLIN};
    ::poll(&event, 1, -1);
  }
}

}  // namespace

Tree::Tree() = default;

Tree::~Tree() {
  if (!control_) return;
  kill();
  for (Report report; !dead_;) {
    const Parcel parcel = receive_report(control_, report, 0);
    dead_ = parcel.size <= 0 || report.kind == Report::Kind::finished;
  }
}

void Tree::await_start() {
  while (!meter_ || awaits_scratch_ || awaits_network_) receive(0);
}

void Tree::read_events() {
  while (!dead_ && receive(MSG_DONTWAIT)) continue;
}

Meter& Tree::meter() {
  LIGA_ASSERT(meter_.has_value());
  return *meter_;
}

void Tree::check_memory() {
  if (killed_ || ending_) return;
  peak_kib_ = std::max(peak_kib_, meter().peak_memory_kib());
  if (peak_kib_ * kKiB <= bounds_.memory) return;
  end_with({Ending::Cause::memory});
  kill();
}

void Tree::set_stopped(bool stopped) {
  if (killed_ || dead_ || std::exchange(stopped_, stopped) == stopped) return;
  const Order order = stopped ? Order::stop : Order::go_on;
  awaits_order_ = send_parcel(control_.get(), std::as_bytes(std::span(&order, 1)));
  while (awaits_order_ && !dead_) receive(0);
}

void Tree::kill() {
  if (std::exchange(killed_, true)) return;
  if (meter_) meter_->freeze();
  ::shutdown(control_.get(), SHUT_WR);
}

void Tree::await_death() {
  kill();
  while (!dead_) receive(0);
}

bool Tree::receive(int flags) {
  Report report;
  Parcel parcel = receive_report(control_, report, flags);
  if (parcel.size < 0 && errno == EAGAIN) return false;
  if (parcel.size <= 0) {
    dead_ = true;
    // The kernel may pick init when a cgroup is full. Nothing else that a bot does can reach it.
    if (!meter_ || !cgroup_ || !cgroup_->ran_out_of_memory())
      throw HostError("something outside Liga killed a sandbox");
    meter_->freeze();
    end_with({Ending::Cause::memory});
  } else if (report.kind == Report::Kind::started) {
    meter_.emplace(filter_ ? parcel.process : report.code, shape_, std::chrono::nanoseconds(report.amount));
  } else if (report.kind == Report::Kind::scratch || report.kind == Report::Kind::network) {
    if (parcel.count == 0 || parcel.truncated) throw_host_error("take over a program's folder or socket", EMFILE);
    const bool is_scratch = report.kind == Report::Kind::scratch;
    (is_scratch ? scratch_ : listener) = std::move(parcel.descriptors[0]);
    if (!is_scratch) diagnostics = std::move(parcel.descriptors[1]);
    (is_scratch ? awaits_scratch_ : awaits_network_) = false;
  } else {
    take(report);
  }
  return true;
}

void Tree::take(const Report& report) {
  peak_kib_ = std::max(peak_kib_, report.amount);
  switch (report.kind) {
    case Report::Kind::failed:
      throw_setup_failure(report.step, report.code, report.step == Step::bind ? bound_.at(report.bind) : program_);
    case Report::Kind::trapped:
      end_with(filter_->ending_for(report.code));
      break;
    case Report::Kind::exited:
    case Report::Kind::signalled:
      if (peak_kib_ * kKiB > bounds_.memory || (cgroup_ && cgroup_->ran_out_of_memory())) {
        end_with({Ending::Cause::memory});
      } else if (report.kind == Report::Kind::exited) {
        end_with({Ending::Cause::exit, report.code});
      } else if (report.code == SIGSYS && filter_) {
        end_with({Ending::Cause::forbidden, 0, "a 32-bit system call, or raise(SIGSYS)"});
      } else {
        end_with({Ending::Cause::signal, report.code});
      }
      break;
    case Report::Kind::finished:
      dead_ = true;
      break;
    default:
      awaits_order_ = false;
  }
}

// The first cause is the one that counts.
void Tree::end_with(Ending ending) {
  if (!ending_) ending_ = std::move(ending);
}

}  // namespace liga::sandbox
