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
void refuse_if_flags_unusable(const Sources& sources);
// This refusal is the host's doing. It is made if the sandbox's filter seems to be why a failed tool failed.
void refuse_if_stopped_by_a_call(const sandbox::ToolResult& result, const std::string& profile, const Sources& sources,
                                 const std::string& diagnostics);
// `project_errors` are those of the project's own build, if that failed before it reached the sources.
[[noreturn]] void refuse_compile_errors(const std::string& diagnostics, const Sources& sources,
                                        const std::string& project_errors = "");

// Returns whether a tool's output points at a line of the sources.
bool mentions_a_source(std::string_view text, const Sources& sources);

}  // namespace liga::admission
