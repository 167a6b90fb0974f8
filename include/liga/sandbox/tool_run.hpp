#pragma once

#include <chrono>

#include "liga/core/byte_source.hpp"
#include "liga/sandbox/sandbox.hpp"

namespace liga::sandbox {

// Says how to run a program that is not on a match clock, such as a compiler. It is a plain value.
struct ToolRun {
  std::string input;
  // This limit is on the time that a WorkTimer counts.
  std::chrono::nanoseconds time = std::chrono::seconds(30);
  std::size_t most_text = 64 * kKiB;
  // A bot may spin at the end of its input, so it is killed when it asks for more. Its standard output is dropped.
  enum class Runs { a_tool, a_bot } runs = Runs::a_tool;
  // If this is set, it receives standard output in place of ToolResult::text. An exception from it ends the run.
  ByteSink output;
};

struct ToolResult {
  std::optional<StopCause> ending;  // empty if the program was killed for its time or for wanting more input
  std::string text;                 // the start of a tool's output, or the end of a bot's standard error
  bool cut = false;                 // whether the program wrote more than `text` holds
  std::chrono::nanoseconds spent{};
  std::unique_ptr<ProcessTree> tree;  // the dead tree, which keeps the scratch folder alive

  [[nodiscard]] bool succeeded() const {
    return ending && ending->cause == StopCause::Cause::exit && ending->code == 0;
  }
};

// Runs a job to its end on the calling thread. The result must not outlive `sandbox`. Throws HostError or Interrupted.
ToolResult run_tool(Sandbox& sandbox, const Job& job, const ToolRun& tool_run);

}  // namespace liga::sandbox
