#pragma once

#include <functional>
#include <memory>
#include <string>

#include "liga/games/judge_program.hpp"
#include "liga/referee/match/launch.hpp"
#include "liga/sandbox/sandbox.hpp"
#include "match/clipped_text.hpp"

namespace liga::referee {

// A game's judge as a process in the sandbox. It blocks the thread while the judge works, since no bot is due then.
class JudgeProcess final : public games::judged::JudgeProgram {
 public:
  struct Callbacks {
    std::function<void()> throw_if_stopped;
    std::function<void(const std::string&)> take_standard_error{};  // This is called by stop(), if it is set.
  };

  // Borrows `sandbox`. Throws HostError if the judge cannot be started.
  JudgeProcess(sandbox::Sandbox& sandbox, Launch launch, Callbacks callbacks);

  void send(std::string_view text) override;
  void end_input() override;
  std::optional<std::string_view> next_line() override;
  void restart() override;
  std::string stop() override;

 private:
  void write_input();
  bool read_output();
  bool read_errors();
  bool has_line();
  bool await_line();
  void read_last_errors();
  void check_totals();

  sandbox::Sandbox& sandbox_;
  Launch launch_;
  Callbacks callbacks_;
  std::unique_ptr<sandbox::ProcessTree> tree_;
  std::string_view unsent_;
  bool ends_input_ = false;
  std::string output_;
  std::size_t line_begin_ = 0;
  std::size_t line_end_ = 0;  // the first line feed from line_begin_, or as far as it has been searched for one
  std::chrono::nanoseconds earlier_runs_{};  // their processor time
  int lines_ = 0;
  ClippedText standard_error_;
};

}  // namespace liga::referee
