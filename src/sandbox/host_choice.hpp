#pragma once

#include <functional>
#include <optional>
#include <span>

#include "liga/core/message.hpp"
#include "protocol/plan.hpp"

namespace liga::sandbox {

// Says how this host lets Liga confine programs. It is a plain value.
struct HostChoice {
  // Namespaces are the first choice. They also stand where neither way works in full, since a profile that needs fewer
  // steps may still start.
  Confinement confinement = Confinement::namespaces;
  std::optional<Message> namespace_failure;
  std::optional<Message> landlock_failure;  // Landlock is tried only if namespaces fail
};

using SendToHelper = std::function<void(const Plan& plan, std::span<const int> descriptors)>;

// Tries every step of the set-up, once for the whole process. Any thread may call it. It throws HostError for a failure
// that may pass, such as a lack of memory, and then tries again at the next call.
const HostChoice& choose_for_host(const SendToHelper& send);
// Returns the choice, or null if none has been made yet.
const HostChoice* host_choice();

}  // namespace liga::sandbox
