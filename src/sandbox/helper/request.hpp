#pragma once

#include <sys/types.h>

#include <cerrno>

#include "protocol/ancillary_data.hpp"
#include "protocol/plan.hpp"

namespace liga::sandbox::helper {

// Holds one request for an init. The helper fills it in, and the init inherits a copy.
struct Request {
  Plan plan;
  Descriptor control;  // init's socket to Liga
  uid_t outer_user = 0;
  gid_t outer_group = 0;
  int child_signals = -1;  // readable when the process that polls it has a SIGCHLD

  void send(const InitReport& report, std::span<const int> descriptors = {}) const {
    send_message(control.get(), std::as_bytes(std::span(&report, 1)), descriptors);
  }

  // Returns `result` if the system call succeeded. Otherwise init reports the step with errno, and exits.
  template <typename Returned>
  // NOLINTNEXTLINE(modernize-use-nodiscard): most callers need only the check
  Returned require(SetupStep step, Returned result, std::uint32_t bind = 0) const {
    if (result >= 0) return result;
    send({.kind = InitReport::Kind::failed, .step = step, .code = errno, .bind = bind});
    ::_exit(1);
  }
};

}  // namespace liga::sandbox::helper
