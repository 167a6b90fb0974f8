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
class Filter;
struct HelperReport;

// A program in its sandbox, with all its threads and children. Sandbox::start() makes it. Destroying it kills the tree
// and waits until it is gone. One thread uses it. Everything here throws HostError.
class ProcessTree {
 public:
  ProcessTree(const ProcessTree&) = delete;
  ProcessTree& operator=(const ProcessTree&) = delete;
  ~ProcessTree();

  // Our ends of its standard streams. They do not block. The caller may take or close them.
  Descriptor input;
  Descriptor output;
  Descriptor errors;
  // With Job::listen_port, once it has started: the listening socket, and one that can ask the kernel about the tree's
  // sockets, if the kernel allows that.
  Descriptor listener;
  Descriptor diagnostics;

  // Waits until the program has been executed, and says which step failed if it was not. The rest need this first.
  void await_start();

  // Readable when ending() may have changed.
  [[nodiscard]] int events() const { return control_.get(); }
  // Takes in what events() has, without waiting.
  void read_events();
  // Kills the tree if it has passed its memory, which is then its ending.
  void check_memory();
  [[nodiscard]] const std::optional<Ending>& ending() const { return ending_; }

  Meter& meter();
  [[nodiscard]] std::int64_t peak_memory_kib() const { return peak_kib_; }

  // Stops all its processes, or lets them go on. It returns once that is so.
  void set_stopped(bool stopped);

  // Killing is in two halves, so that several trees can die at once. After the first, only the meter's last figures
  // are to be had.
  void kill();
  void await_death();

  // The scratch folder of a job that asked to keep it. Read it only once the tree is dead.
  [[nodiscard]] const Descriptor& scratch() const { return scratch_; }

 private:
  friend class Sandbox;
  ProcessTree();

  bool receive(int flags);
  void take(const HelperReport& report);
  void end_with(Ending ending);

  Descriptor control_;
  std::string program_;  // these two are to name in an error
  std::vector<std::string> bound_;
  ResourceLimits bounds_;
  Meter::Shape shape_ = Meter::Shape::one_process;
  std::shared_ptr<const Filter> filter_;
  std::unique_ptr<Cgroup> cgroup_;
  std::unique_ptr<TemporaryFolder> host_scratch_;  // with protection off
  Descriptor scratch_;
  bool awaits_scratch_ = false;
  bool awaits_network_ = false;
  bool awaits_order_ = false;
  bool stopped_ = false;
  std::optional<Meter> meter_;
  std::optional<Ending> ending_;
  std::int64_t peak_kib_ = 0;
  bool killed_ = false;
  bool dead_ = false;
};

}  // namespace liga::sandbox
