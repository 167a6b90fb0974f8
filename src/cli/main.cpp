#include <fcntl.h>
#include <sys/resource.h>

#include <csignal>
#include <cstdio>
#include <new>
#include <span>

#include "command_line.hpp"
#include "liga/core/error.hpp"
#include "liga/core/signals.hpp"
#include "output/game_output.hpp"
#include "output/terminal.hpp"

namespace liga::cli {
namespace {

void prepare_process() {
  // If a standard stream were closed, the database could get its descriptor and be overwritten by output.
  for (const int stream : {0, 1, 2}) {
    if (::fcntl(stream, F_GETFD) < 0) ::open("/dev/null", O_RDWR);
  }
  // Each slot holds a few dozen descriptors, so the limit on them is raised as far as it goes.
  if (rlimit files{}; ::getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = files.rlim_max;
    ::setrlimit(RLIMIT_NOFILE, &files);
  }
  prepare_signals();
  catch_interrupts();
}

// Overwrites the user and password in a URL, because anyone on this machine can read a process's arguments.
void hide_password(char* word) {
  const std::string_view text = word;
  const std::size_t end = text.rfind('@');
  const std::size_t scheme = text.find("://");
  if (end != std::string_view::npos && scheme < end) std::fill(word + scheme + 3, word + end, '*');
}

int report_failure(const Message& message, ExitStatus status) {
  warn(message);
  return static_cast<int>(status);
}

// Ends the process by `signal`, which tells a shell's loop to stop too. The stack must have been unwound already.
int exit_by_signal(int signal) {
  (void)std::signal(signal, SIG_DFL);
  (void)std::raise(signal);
  return 128 + signal;
}

int run(int count, char** words) {
  std::vector<std::string> typed(words + std::min(count, 1), words + count);
  for (char* word : std::span(words, count)) hide_password(word);
  prepare_process();
  try {
    const ExitStatus status = run_command_line(std::move(typed));
    flush_output();
    return static_cast<int>(status);
  } catch (const Interrupted&) {
    report_failure({"cli.interrupted"}, ExitStatus::refused);
    return exit_by_signal(interruption());
  } catch (const OutputClosed&) {
    return exit_by_signal(SIGPIPE);
  } catch (const JudgeError& error) {
    report_judge_failure(error.failure());
    return static_cast<int>(ExitStatus::refused);
  } catch (const UsageError& error) {
    return report_failure(error.message(), ExitStatus::usage);
  } catch (const std::bad_alloc&) {
    return report_failure({"host.no_memory"}, ExitStatus::refused);
  } catch (const std::exception& error) {
    return report_failure(message_of(error), ExitStatus::refused);
  }
}

}  // namespace
}  // namespace liga::cli

int main(int count, char** words) { return liga::cli::run(count, words); }
