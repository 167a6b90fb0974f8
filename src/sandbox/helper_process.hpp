#pragma once

#include <memory>
#include <span>

#include "liga/core/descriptor.hpp"
#include "liga/core/resources.hpp"
#include "plan.hpp"

namespace liga {
// One file: the helper's executable. The build embeds it.
std::span<const Resource> helper_image();
}  // namespace liga

namespace liga::sandbox {

// A running helper. Destroying it waits until the helper and all its inits have gone, so kill their trees first.
class Helper {
 public:
  Helper();
  Helper(const Helper&) = delete;
  Helper& operator=(const Helper&) = delete;
  ~Helper();

  // False if the helper has died.
  [[nodiscard]] bool send(const Plan& plan, std::span<const int> passed) const;
  void hold_to(int core) const;

 private:
  struct Process;

  Descriptor socket_;
  std::unique_ptr<Process> process_;
};

}  // namespace liga::sandbox
