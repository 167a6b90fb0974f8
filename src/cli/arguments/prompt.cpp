#include "arguments/prompt.hpp"

#include <poll.h>
#include <unistd.h>

#include "liga/core/error.hpp"
#include "liga/core/signals.hpp"
#include "liga/core/text.hpp"
#include "output/terminal.hpp"

namespace liga::cli {
namespace {

constexpr std::size_t kLongestAnswer = 1024;

// Reads one byte at a time, to take no more than the line. It waits in poll(), so that Ctrl-C can end the wait.
std::optional<std::string> read_line() {
  std::string line;
  for (char byte = 0; byte != '\n' && line.size() < kLongestAnswer; line += byte) {
    for (pollfd input{STDIN_FILENO, POLLIN}; ::poll(&input, 1, 200) <= 0;) throw_if_interrupted();
    if (::read(STDIN_FILENO, &byte, 1) != 1) break;
  }
  return line.empty() ? std::nullopt : std::optional(std::string(trim(line)));
}

}  // namespace

std::string option_or_prompt(const Arguments& arguments, const std::string& option, const std::string& question,
                             const std::optional<std::string>& fallback,
                             const std::function<void(const std::string&)>& check) {
  const bool at_terminal = ::isatty(STDIN_FILENO) != 0;
  // A script that has named the organiser is not asked the other questions.
  const bool asking = !arguments.has(option) && (at_terminal || !arguments.has("--organiser"));
  for (;;) {
    if (asking && at_terminal) print_stderr(question + (fallback ? " [" + *fallback + "]: " : ": "));
    const std::optional<std::string> typed = asking ? read_line() : arguments.text(option);
    if (!typed && !fallback) throw UsageError(Message{"cli.argument.needed", {{"option", option}}});
    std::string value = typed && !typed->empty() ? *typed : fallback.value_or("");
    try {
      check(value);
      return value;
    } catch (const UsageError& error) {
      if (!asking || !at_terminal || !typed) throw;
      print_stderr(say(error.message()) + '\n');
    }
  }
}

}  // namespace liga::cli
