#include <fcntl.h>
#include <sys/resource.h>

#include <csignal>
#include <cstdio>
#include <new>
#include <span>

#include "command.hpp"
#include "liga/core/error.hpp"
#include "liga/core/signals.hpp"
#include "output/terminal.hpp"

namespace liga::cli {
namespace {

void prepare_process() {
  // Were one of these closed, the database could take its number and be written over.
  for (const int stream : {0, 1, 2}) {
    if (::fcntl(stream, F_GETFD) < 0) ::open("/dev/null", O_RDWR);
  }
  // Each slot holds a few dozen descriptors.
  if (rlimit files{}; ::getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = files.rlim_max;
    ::setrlimit(RLIMIT_NOFILE, &files);
  }
  prepare_signals();
  catch_interrupts();
}

// Anyone on this machine can read the arguments, until they are written over.
void hide_password(char* word) {
  const std::string_view text = word;
  const std::size_t end = text.rfind('@');
  const std::size_t scheme = text.find("://");
  if (end != std::string_view::npos && scheme < end) std::fill(word + scheme + 3, word + end, '*');
}

Status complain(std::string_view message, Status status) {
  tell("liga: " + std::string(message) + '\n');
  return status;
}

// Everything has been unwound by now. Dying of the signal tells a shell's loop to stop too.
int die_of(int signal) {
  (void)std::signal(signal, SIG_DFL);
  (void)std::raise(signal);
  return 128 + signal;
}

int run(int count, char** words) {
  std::vector<std::string> typed(words + std::min(count, 1), words + count);
  for (char* word : std::span(words, count)) hide_password(word);
  prepare_process();
  try {
    const Status status = run_command_line(std::move(typed));
    flush_output();
    return static_cast<int>(status);
  } catch (const Interrupted&) {
    complain("interrupted", Status::refused);
    return die_of(interruption());
  } catch (const ReaderGone&) {
    return die_of(SIGPIPE);
  } catch (const UsageError& error) {
    return static_cast<int>(complain(error.what(), Status::usage));
  } catch (const std::bad_alloc&) {
    return static_cast<int>(complain("this machine ran out of memory", Status::refused));
  } catch (const std::exception& error) {
    return static_cast<int>(complain(error.what(), Status::refused));
  }
}

}  // namespace
}  // namespace liga::cli

int main(int count, char** words) { return liga::cli::run(count, words); }
