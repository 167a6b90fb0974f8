#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "liga/core/byte_source.hpp"
#include "liga/sandbox/job.hpp"
#include "liga/sandbox/process_tree.hpp"

namespace liga::sandbox {

class Helper;

// Starts trees. It owns a helper process, started on first use, whose trees inherit the scheduling policy and cores of
// the thread that used it then. One thread uses it, and it must outlive its trees.
class Sandbox {
 public:
  explicit Sandbox(Protection protection);
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  [[nodiscard]] Protection protection() const { return protection_; }

  // Returns without waiting for the set-up. Throws HostError, or UsageError for a fault in the profile.
  std::unique_ptr<ProcessTree> start(const Job& job);

  // Later trees run on this core alone.
  void hold_to(int core);

 private:
  Protection protection_;
  std::optional<int> core_;
  std::unique_ptr<Helper> helper_;
};

// A program that is run off the clock, such as a compiler.
struct ToolRun {
  std::string input;
  // Time spent waiting for a processor counts for a quarter, so that a busy host does not fail an honest build.
  std::chrono::nanoseconds time = std::chrono::seconds(30);
  std::size_t most_text = 64 * kKiB;
  // A bot may spin for ever at the end of its input. It is stopped when it asks for more, and its output is dropped.
  enum class Runs { a_tool, a_bot } runs = Runs::a_tool;
  // If set, it takes a tool's standard output, which then stays out of the text. What it throws ends the errand.
  ByteSink output;
};

struct ToolResult {
  std::optional<Ending> ending;  // empty if it was stopped
  std::string text;              // the start of what a tool wrote, or the end of what a bot did
  bool cut = false;              // it wrote more
  std::chrono::nanoseconds spent{};
  std::unique_ptr<ProcessTree> tree;  // dead, for its scratch folder

  [[nodiscard]] bool succeeded() const { return ending && ending->cause == Ending::Cause::exit && ending->code == 0; }
};

// Throws HostError, or Interrupted.
ToolResult run_tool(Sandbox& sandbox, const Job& job, const ToolRun& tool_run);

// Throws Refusal if a sandbox with these extra folders shown could see `secret`.
void expect_hidden(const fs::path& secret, const std::vector<fs::path>& also_shown);

// One protection or facility of this host, for `liga doctor`.
struct HostFinding {
  enum class State { present, missing, optional_missing };

  std::string name;
  State state = State::present;
  std::string detail;  // how it is provided, or the remedy
};

// Runs the whole set-up of each kind of root.
std::vector<HostFinding> examine_host();

}  // namespace liga::sandbox
