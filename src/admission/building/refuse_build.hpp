#pragma once

#include "liga/sandbox/tool_run.hpp"
#include "reading/sources.hpp"

// These checks refuse an upload because it cannot be built. They throw Refused.
namespace liga::admission {

constexpr std::uint64_t kBuildMemory = 2048 * kMiB;

void refuse_if_tools_missing(const referee::Language& language);
// The limits are those of time, memory and scratch space. `time` is the limit to quote.
void refuse_if_over_a_limit(const sandbox::ToolResult& result, std::chrono::seconds time);
[[noreturn]] void refuse_build_too_large();
[[noreturn]] void refuse_compile_errors(const std::string& diagnostics, const Sources& sources);

}  // namespace liga::admission
