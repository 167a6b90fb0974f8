#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "liga/core/descriptor.hpp"
#include "liga/sandbox/job.hpp"
#include "liga/sandbox/loopback.hpp"
#include "liga/sandbox/meter.hpp"

namespace liga::sandbox {

class InitPool;
struct InitProcess;
struct InitReport;

// A program in its sandbox, with all its threads and children. The caller of Sandbox::start() owns it. Destroying it
// kills the tree and waits until the tree is gone. One thread uses it, and its functions throw HostError.
class ProcessTree {
 public:
  ~ProcessTree();

  // These are Liga's ends of the program's standard streams. They do not block. The owner may take or close them.
  Descriptor input;
  Descriptor output;
  Descriptor errors;
  // With Job::listen_port, await_start() sets this.
  std::optional<Loopback> loopback;

  // Waits until the program has been executed, or throws an error that names the failed step. Call it first.
  void await_start();

  // Returns a descriptor that becomes readable when ending() may have changed.
  [[nodiscard]] int events() const;
  // Reads whatever events() holds and updates ending(), without waiting.
  void read_events();
  // Kills the tree, and records that as its ending, if it has exceeded its memory limit.
  void check_memory();
  [[nodiscard]] const std::optional<StopCause>& ending() const { return ending_; }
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

  // Returns `text` with /bot and /tmp in place of the tree's two folders, which it may have seen at the host's paths.
  [[nodiscard]] std::string without_host_paths(std::string text) const;

 private:
  friend class Sandbox;
  ProcessTree(InitPool& pool, const Job& job);

  bool receive(int flags);
  void take(const InitReport& report);
  void end_with(StopCause ending);

  InitPool& pool_;
  std::unique_ptr<InitProcess> init_;
  bool is_init_reusable_ = false;
  ResourceLimits limits_;
  int listen_port_;
  Meter::Shape shape_ = Meter::Shape::one_process;
  Descriptor scratch_;
  bool awaits_acknowledgement_ = false;
  bool stopped_ = false;
  std::optional<Meter> meter_;
  std::optional<StopCause> ending_;
  std::vector<std::string> unlisted_calls_;
  std::int64_t peak_kib_ = 0;
  bool killed_ = false;
  bool dead_ = false;
};

}  // namespace liga::sandbox
