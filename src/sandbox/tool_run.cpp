#include <poll.h>

#include <array>
#include <cerrno>

#include "liga/core/signals.hpp"
#include "liga/sandbox/sandbox.hpp"

namespace liga::sandbox {
namespace {

using std::chrono::steady_clock;

constexpr std::chrono::milliseconds kTick{20};

class Runner {
 public:
  Runner(std::unique_ptr<ProcessTree> tree, const ToolRun& tool_run)
      : errand_(tool_run), unsent_(tool_run.input), tree_(*tree), completion_{.tree = std::move(tree)} {}

  ToolResult run() && {
    tree_.await_start();
    while (!tree_.ending() && in_time()) {
      throw_if_interrupted();
      feed();
      std::array<pollfd, 4> events{{{unsent_.empty() ? -1 : tree_.input.get(), POLLOUT},
                                    {tree_.output.get(), POLLIN},
                                    {tree_.errors.get(), POLLIN},
                                    {tree_.events(), POLLIN}}};
      ::poll(events.data(), events.size(), kTick.count());
      drain();
      tree_.read_events();
    }
    completion_.ending = tree_.ending();
    tree_.await_death();
    while (drain()) continue;
    return std::move(completion_);
  }

 private:
  bool in_time() {
    const auto now = steady_clock::now();
    if (now - looked_ < kTick) return true;
    const auto processor = tree_.meter().processor();
    const auto ran = processor - std::exchange(processor_, processor);
    const auto rest = std::max(now - std::exchange(looked_, now) - ran, steady_clock::duration());
    completion_.spent +=
        ran + (tree_.meter().wants_to_run() ? rest / 4 : std::min<steady_clock::duration>(rest, 10 * kTick));
    tree_.check_memory();
    const bool sated = errand_.runs == ToolRun::Runs::a_bot && unsent_.empty() && ran == std::chrono::nanoseconds() &&
                       tree_.meter().reads_input() == Meter::Reading::alone;
    return completion_.spent < errand_.time && !sated;
  }

  void feed() {
    if (!tree_.input) return;
    if (unsent_.empty()) {
      if (errand_.runs == ToolRun::Runs::a_tool) tree_.input.close();
      return;
    }
    const ssize_t size = ::write(tree_.input.get(), unsent_.data(), unsent_.size());
    if (size > 0) unsent_.remove_prefix(size);
    if (size < 0 && errno != EAGAIN) tree_.input.close();
  }

  bool drain() {
    const bool output = take(tree_.output, [&](std::string_view piece) {
      if (errand_.output) return errand_.output(piece);
      if (errand_.runs == ToolRun::Runs::a_tool) keep(piece);
    });
    return take(tree_.errors, [&](std::string_view piece) { keep(piece); }) || output;
  }

  static bool take(Descriptor& stream, const ByteSink& sink) {
    if (!stream) return false;
    std::array<char, 64 * kKiB> chunk;
    const ssize_t size = ::read(stream.get(), chunk.data(), chunk.size());
    if (size == 0) stream.close();
    if (size <= 0) return false;
    sink({chunk.data(), static_cast<std::size_t>(size)});
    return true;
  }

  void keep(std::string_view piece) {
    std::string& text = completion_.text;
    text += piece;
    if (text.size() > errand_.most_text) {
      text.erase(errand_.runs == ToolRun::Runs::a_tool ? errand_.most_text : 0, text.size() - errand_.most_text);
      completion_.cut = true;
    }
  }

  const ToolRun& errand_;
  std::string_view unsent_;
  ProcessTree& tree_;
  ToolResult completion_;
  steady_clock::time_point looked_ = steady_clock::now();
  std::chrono::nanoseconds processor_{};
};

}  // namespace

ToolResult run_tool(Sandbox& sandbox, const Job& job, const ToolRun& tool_run) {
  return Runner(sandbox.start(job), tool_run).run();
}

}  // namespace liga::sandbox
