#pragma once

#include <sys/types.h>

#include <cerrno>

#include "ancillary_data.hpp"
#include "plan.hpp"

namespace liga::sandbox::helper {

// One request, in the helper's memory and then in its init's copy.
struct Request {
  Plan plan;
  AncillaryData ancillary;
  std::vector<char*> command;  // these two point into the plan, and end with a null
  std::vector<char*> environment;
  uid_t outer_user = 0;
  gid_t outer_group = 0;
  int child_signals = -1;  // readable when the process that polls it has a SIGCHLD

  [[nodiscard]] int passed(Passed which) const { return ancillary.descriptors[which].get(); }
  [[nodiscard]] bool needs_user_namespace() const { return plan.root != Root::host && plan.users == 0; }
  void send(const HelperReport& report, std::span<const int> descriptors = {}) const {
    send_parcel(passed(kControl), std::as_bytes(std::span(&report, 1)), descriptors);
  }

  // For init: unless `result` of a system call says that it worked, reports the step with errno and exits.
  template <typename Result>
  // NOLINTNEXTLINE(modernize-use-nodiscard): most need only have worked
  Result require(SetupStep step, Result result, std::uint32_t bind = 0) const {
    if (result >= 0) return result;
    send({.kind = HelperReport::Kind::failed, .step = step, .code = errno, .bind = bind});
    ::_exit(1);
  }
};

// Sets up the tree, starts its program and watches it until Liga has done with it.
[[noreturn]] void run_init(Request& request);

// Leaves init in a root that holds only what the plan names. Gives the scratch folder.
Descriptor enter_own_root(const Request& request, uid_t owner);
// Makes the new root read-only, but for its scratch folder.
void seal_root(const Request& request);

// Gives the program a copy of its files that it may change, in its scratch folder.
void copy_files(const Request& request, uid_t owner);

// Brings up the loopback device, listens on it, and hands Liga the socket.
void open_network(const Request& request);

struct Started {
  pid_t process = 0;
  Descriptor traps;  // tells of calls that end the match
  std::int64_t setup_ns = 0;
};

// Returns once the program has been executed. It runs as `user` unless that is 0.
Started start_program(const Request& request, uid_t user);

}  // namespace liga::sandbox::helper
