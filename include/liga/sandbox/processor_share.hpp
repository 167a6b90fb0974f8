#pragma once

#include <chrono>
#include <optional>

// A container or a service may get only a share of the processors. The kernel then throttles all its processes whenever
// they have used that share of a period. Any thread may call these functions, and none fails.
namespace liga::sandbox {

// Returns how many processors' worth of time this process's cgroups allow, or nothing if they set no limit.
std::optional<double> processor_share();

// Returns for how long the cgroup with that limit has been throttled, summed over the cores. It is zero without a
// limit. Returns nothing under a limit on a kernel before 6.6, which has no complete figure.
std::optional<std::chrono::nanoseconds> throttled_time();

}  // namespace liga::sandbox
