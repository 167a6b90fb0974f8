#pragma once

#include <atomic>
#include <vector>

#include "helper/confiner.hpp"

namespace liga::sandbox::helper {

// Owns init's second thread, which installs the system-call filter once and then starts every program. A program
// inherits the filter, so the kernel does not compile it again for each. Init's first thread stays free of the filter,
// and answers the calls that the filter hands over. The launcher lives as long as init.
class Launcher {
 public:
  // Returns once the thread is confined and has its filter. It borrows both arguments.
  Launcher(Request& request, Confiner& confiner);

  // Begins to start the program, with the descriptors of InitCommand::start. Answer listener() meanwhile.
  void begin(AncillaryData descriptors);
  // Returns a descriptor that becomes readable when the start has succeeded or failed.
  [[nodiscard]] int start_event() const { return done_.get(); }
  // Call it once start_event() is readable. Returns the `started` report, or the `failed` one.
  InitReport finish();

  // Returns the descriptor on which the filter hands over calls. It is closed if there is no filter.
  [[nodiscard]] const Descriptor& listener() const { return listener_; }
  // Returns the id of the tree's first process, which is known before that process makes any call.
  [[nodiscard]] pid_t program() const { return program_; }
  // Returns whether the call was made by the launcher's code, and not by the program's. If so, the kernel may make it.
  // At the exec under Landlock, this also gathers the tree, or kills the new process if it cannot.
  bool take_own_call(const Call& call);

 private:
  enum class Stage { preparing, executing, running };

  [[noreturn]] void serve();
  void install_filter();
  [[noreturn]] void become_program();
  void require_in_child(SetupStep step, long result);

  const Request& request_;
  Confiner& confiner_;
  std::vector<char*> command_;  // command_ and environment_ point into the plan, and end with a null
  std::vector<char*> environment_;
  Descriptor wanted_;
  Descriptor done_;
  Descriptor listener_;
  pid_t thread_ = 0;

  // A new process shares this memory until it executes the program.
  AncillaryData descriptors_;
  pid_t program_ = 0;
  std::atomic<Stage> stage_ = Stage::preparing;
  InitReport outcome_;
};

}  // namespace liga::sandbox::helper
