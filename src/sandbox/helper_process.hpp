#pragma once

#include <memory>
#include <span>

#include "liga/core/descriptor.hpp"
#include "liga/core/resources.hpp"
#include "protocol/init_messages.hpp"
#include "protocol/plan.hpp"

namespace liga {
// Returns one resource, the helper's executable, which the build embeds.
std::span<const Resource> helper_image();
}  // namespace liga

namespace liga::sandbox {

// Owns a running helper. Destroying it waits until the helper and all its inits have gone, so close their sockets
// first.
class HelperProcess {
 public:
  HelperProcess();
  ~HelperProcess();

  // Asks the helper to start an init. Returns false if the helper has died.
  [[nodiscard]] bool send(const Plan& plan, std::span<const int> passed) const;
  void pin_to(int core) const;

 private:
  struct Process;

  Descriptor socket_;
  std::unique_ptr<Process> process_;
};

// Returns init's end of a new socket between it and Liga, and leaves Liga's end in `ours`. Throws HostError.
Descriptor make_control_socket(Descriptor& ours);
// Returns false if init has gone. Throws HostError for any other failure.
bool send_command(const Descriptor& control, InitCommand command);
bool send_start(const Descriptor& control, std::uint32_t seed, std::span<const int> descriptors);

}  // namespace liga::sandbox
