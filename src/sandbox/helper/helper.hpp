#pragma once

#include <sys/types.h>

#include <cerrno>

#include "ancillary_data.hpp"
#include "helper_protocol.hpp"

namespace liga::sandbox::helper {

// Holds one request to start a tree. The helper fills it in, and the tree's init inherits a copy.
struct Request {
  Plan plan;
  AncillaryData ancillary;
  std::vector<char*> command;  // command and environment point into the plan, and end with a null
  std::vector<char*> environment;
  uid_t outer_user = 0;
  gid_t outer_group = 0;
  int child_signals = -1;  // readable when the process that polls it has a SIGCHLD

  [[nodiscard]] int passed(PassedDescriptor which) const { return ancillary.descriptors[which].get(); }
  [[nodiscard]] bool needs_user_namespace() const { return plan.root != Root::host && plan.users == 0; }
  void send(const HelperReport& report, std::span<const int> descriptors = {}) const {
    send_message(passed(kControl), std::as_bytes(std::span(&report, 1)), descriptors);
  }

  // Returns `result` if the system call succeeded. Otherwise init reports the step with errno, and exits.
  template <typename Result>
  // NOLINTNEXTLINE(modernize-use-nodiscard): most callers need only the check
  Result require(SetupStep step, Result result, std::uint32_t bind = 0) const {
    if (result >= 0) return result;
    send({.kind = HelperReport::Kind::failed, .step = step, .code = errno, .bind = bind});
    ::_exit(1);
  }
};

// Sets up the tree, starts its program and watches it until Liga has done with it.
[[noreturn]] void run_init(Request& request);

// Moves init into a root that holds only what the plan names, and returns the scratch folder.
Descriptor enter_own_root(const Request& request, uid_t owner);
// Makes the new root read-only, but for its scratch folder.
void make_root_read_only(const Request& request);

// Copies a folder that Liga wrote, which therefore holds only folders and plain files. `owner` gets the copy unless 0.
void copy_folder(const Request& request, const std::string& from, const std::string& to, uid_t owner);

struct StartedProgram {
  pid_t process = 0;
  Descriptor notifications;  // reports the system calls that end the tree
  std::int64_t setup_ns = 0;
};

// Returns once the program has been executed. The program runs as `user` unless that is 0.
StartedProgram start_program(const Request& request, uid_t user);

}  // namespace liga::sandbox::helper
