#pragma once

#include <memory>
#include <span>

#include "helper_protocol.hpp"
#include "liga/core/descriptor.hpp"
#include "liga/core/resources.hpp"

namespace liga {
// Returns one resource, the helper's executable, which the build embeds.
std::span<const Resource> helper_image();
}  // namespace liga

namespace liga::sandbox {

// Owns a running helper. Destroying it waits until the helper and all its inits have gone, so kill their trees first.
class HelperProcess {
 public:
  HelperProcess();
  ~HelperProcess();

  // Asks the helper to start a tree. Returns false if the helper has died.
  [[nodiscard]] bool send(const Plan& plan, std::span<const int> passed) const;
  void pin_to(int core) const;

 private:
  struct Process;

  Descriptor socket_;
  std::unique_ptr<Process> process_;
};

}  // namespace liga::sandbox
