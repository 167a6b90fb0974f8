#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "liga/core/descriptor.hpp"
#include "liga/sandbox/job.hpp"
#include "liga/sandbox/meter.hpp"

namespace liga::sandbox {

class Cgroup;
class SyscallFilter;
struct HelperReport;

// A program in its sandbox, with all its threads and children. The caller of Sandbox::start() owns it. Destroying it
// kills the tree and waits until the tree is gone. One thread uses it, and its functions throw HostError.
class ProcessTree {
 public:
  ~ProcessTree();

  // These are Liga's ends of the program's standard streams. They do not block. The owner may take or close them.
  Descriptor input;
  Descriptor output;
  Descriptor errors;
  // With Job::listen_port, await_start() sets these two. The second is a socket for asking the kernel about the tree's
  // sockets, and stays closed if the kernel does not allow that.
  Descriptor listener;
  Descriptor diagnostics;

  // Waits until the program has been executed, or throws an error that names the failed step. Call it first.
  void await_start();

  // Returns a descriptor that becomes readable when ending() may have changed.
  [[nodiscard]] int events() const { return control_.get(); }
  // Reads whatever events() holds and updates ending(), without waiting.
  void read_events();
  // Kills the tree, and records that as its ending, if it has exceeded its memory limit.
  void check_memory();
  [[nodiscard]] const std::optional<Ending>& ending() const { return ending_; }
  // Returns the calls that have failed so far because the profile does not list them.
  [[nodiscard]] const std::vector<std::string>& unlisted_calls() const { return unlisted_calls_; }

  Meter& meter();
  [[nodiscard]] std::int64_t peak_memory_kib() const { return peak_kib_; }

  // Stops or resumes all the tree's processes, and returns once they have been signalled.
  void set_stopped(bool stopped);

  // kill() does not wait, so that several trees can die at once. It also freezes the meter's figures.
  void kill();
  void await_death();

  // Returns the scratch folder of a job with keep_scratch. Read the folder only once the tree is dead.
  [[nodiscard]] const Descriptor& scratch() const { return scratch_; }

 private:
  friend class Sandbox;
  ProcessTree();

  bool receive(int flags);
  void take(const HelperReport& report);
  void end_with(Ending ending);

  Descriptor control_;
  std::string program_;  // program_ and bind_sources_ are kept to be named in an error
  std::vector<std::string> bind_sources_;
  ResourceLimits limits_;
  Meter::Shape shape_ = Meter::Shape::one_process;
  std::shared_ptr<const SyscallFilter> filter_;
  std::unique_ptr<Cgroup> cgroup_;
  std::unique_ptr<TemporaryFolder> host_scratch_;  // exists only with protection off
  Descriptor scratch_;
  bool awaits_scratch_ = false;
  bool awaits_network_ = false;
  bool awaits_acknowledgement_ = false;
  bool stopped_ = false;
  std::optional<Meter> meter_;
  std::optional<Ending> ending_;
  std::vector<std::string> unlisted_calls_;
  std::int64_t peak_kib_ = 0;
  bool killed_ = false;
  bool dead_ = false;
};

}  // namespace liga::sandbox
