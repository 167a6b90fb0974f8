#include "liga/sandbox/tool_run.hpp"

#include <poll.h>

#include <array>
#include <cerrno>

#include "liga/core/signals.hpp"
#include "liga/sandbox/work_timer.hpp"

namespace liga::sandbox {
namespace {

class ToolRunner {
 public:
  ToolRunner(std::unique_ptr<ProcessTree> tree, const ToolRun& tool_run)
      : request_(tool_run), unsent_(tool_run.input), tree_(*tree), result_{.tree = std::move(tree)} {}

  ToolResult run() && {
    tree_.await_start();
    while (!tree_.ending() && in_time()) {
      throw_if_interrupted();
      write_input();
      std::array<pollfd, 4> events{{{unsent_.empty() ? -1 : tree_.input.get(), POLLOUT},
                                    {tree_.output.get(), POLLIN},
                                    {tree_.errors.get(), POLLIN},
                                    {tree_.events(), POLLIN}}};
      ::poll(events.data(), events.size(), WorkTimer::kTick.count());
      read_output();
      tree_.read_events();
    }
    result_.ending = tree_.ending();
    tree_.await_death();
    while (read_output()) continue;
    result_.text = tree_.without_host_paths(std::move(result_.text));
    return std::move(result_);
  }

 private:
  bool in_time() {
    if (!timer_.tick()) return true;
    result_.spent = timer_.spent();
    tree_.check_memory();
    const bool waits_for_more = request_.runs == ToolRun::Runs::a_bot && unsent_.empty() && timer_.was_idle() &&
                                tree_.meter().reads_input() == Meter::Reading::alone;
    return result_.spent < request_.time && !waits_for_more;
  }

  void write_input() {
    if (!tree_.input) return;
    if (unsent_.empty()) {
      if (request_.runs == ToolRun::Runs::a_tool) tree_.input.close();
      return;
    }
    const ssize_t size = ::write(tree_.input.get(), unsent_.data(), unsent_.size());
    if (size > 0) unsent_.remove_prefix(size);
    if (size < 0 && errno != EAGAIN) tree_.input.close();
  }

  bool read_output() {
    const bool output = take(tree_.output, [&](std::string_view piece) {
      if (request_.output) return request_.output(piece);
      if (request_.runs == ToolRun::Runs::a_tool) keep(piece);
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
    std::string& text = result_.text;
    text += piece;
    if (text.size() > request_.most_text) {
      text.erase(request_.runs == ToolRun::Runs::a_tool ? request_.most_text : 0, text.size() - request_.most_text);
      result_.cut = true;
    }
  }

  const ToolRun& request_;
  std::string_view unsent_;
  ProcessTree& tree_;
  ToolResult result_;
  WorkTimer timer_{tree_};
};

}  // namespace

ToolResult run_tool(Sandbox& sandbox, const Job& job, const ToolRun& tool_run) {
  return ToolRunner(sandbox.start(job), tool_run).run();
}

}  // namespace liga::sandbox
