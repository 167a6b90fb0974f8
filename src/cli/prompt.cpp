#include "prompt.hpp"

#include <poll.h>
#include <unistd.h>

#include "liga/core/error.hpp"
#include "liga/core/signals.hpp"
#include "liga/core/text.hpp"
#include "output/terminal.hpp"

namespace liga::cli {
namespace {

constexpr std::size_t kLongestAnswer = 1024;

// A byte at a time, and by poll, which Ctrl-C cuts short.
std::optional<std::string> read_line() {
  std::string line;
  for (char byte = 0; byte != '\n' && line.size() < kLongestAnswer; line += byte) {
    for (pollfd input{STDIN_FILENO, POLLIN}; ::poll(&input, 1, 200) <= 0;) throw_if_interrupted();
    if (::read(STDIN_FILENO, &byte, 1) != 1) break;
  }
  return line.empty() ? std::nullopt : std::optional(std::string(trim(line)));
}

}  // namespace

std::string answer(const Arguments& arguments, const std::string& option, const std::string& question,
                   const std::optional<std::string>& usual, const std::function<void(const std::string&)>& check) {
  const bool person = ::isatty(STDIN_FILENO) != 0;
  // A script that has named the organiser is not kept waiting for the rest.
  const bool asking = !arguments.has(option) && (person || !arguments.has("--organiser"));
  for (;;) {
    if (asking && person) tell(question + (usual ? " [" + *usual + "]: " : ": "));
    const std::optional<std::string> typed = asking ? read_line() : arguments.text(option);
    if (!typed && !usual) throw UsageError(option + " is needed");
    std::string value = typed && !typed->empty() ? *typed : usual.value_or("");
    try {
      check(value);
      return value;
    } catch (const UsageError& error) {
      if (!asking || !person || !typed) throw;
      tell(std::string(error.what()) + '\n');
    }
  }
}

}  // namespace liga::cli
