#pragma once

#include "helper/request.hpp"

namespace liga::sandbox::helper {

// Init reads /proc to count a tree's threads and to find the files behind its descriptors. A program does not.
enum class ProcAccess { none, reading };

// Confines the calling thread, and all that it starts, to the plan's files. Landlock also keeps such a thread from the
// memory and descriptors of every process outside, and on newer kernels from signalling one and from TCP.
void restrict_to_plan(const Request& request, ProcAccess proc);

}  // namespace liga::sandbox::helper
