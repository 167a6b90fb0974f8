#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "arguments/arguments.hpp"
#include "liga/core/message.hpp"

// A command is described by plain values, from which the parser, the help, the manual page and the shell's completion
// are all made. Commands are defined and run on the main thread.
namespace liga::cli {

// An option or a positional argument. It borrows its texts, which must last as long as the program.
struct Parameter {
  // How the parameter is typed. An option is like "--json", "--repeat N", "--against BOT..." or "--sprt [BOUNDS]", and
  // a positional argument like "BOT", "BOT..." or "[MATCH]". Dots allow several words; brackets allow none.
  std::string_view usage;
  std::string_view help;  // the code of the sentence that explains it
  bool is_required_option = false;
  std::string_view initial{};  // its default, if the sentence takes that as the argument "default"

  [[nodiscard]] bool is_option() const { return usage.starts_with('-'); }
  [[nodiscard]] bool is_required() const { return is_option() ? is_required_option : !usage.starts_with('['); }
  // Returns the name by which Arguments knows the parameter, such as "--repeat" or "MATCH".
  [[nodiscard]] std::string name() const;
  // Returns the placeholder for an option's value, such as "N". A flag or a positional argument has none.
  [[nodiscard]] std::string placeholder() const;
  [[nodiscard]] Message description() const;
};

enum class ExitStatus { done = 0, refused = 1, usage = 2 };

struct Command {
  // A command may also fail by throwing. main() then prints the message, and exits with `usage` for a UsageError and
  // with `refused` for any other exception.
  using Function = ExitStatus (*)(const Arguments&);

  std::string name;  // one word, or a group and a word, such as "round start"
  Function run = nullptr;
  Message summary;
  std::string example;  // one or more lines to type
  std::vector<Parameter> parameters;
  std::ptrdiff_t shared_options = 0;  // how many of the last parameters came from the CommandDefiner

  // These add parameters, in the order that the help shows them. The shared options stay last.
  Command& takes(std::initializer_list<Parameter> more);
  Command& takes(std::string_view usage, std::string_view help) { return takes({Parameter{usage, help}}); }
  // Returns "--help" and the names of the command's own options.
  [[nodiscard]] std::vector<std::string> option_names() const;
};

using CommandList = std::vector<Command>;

// Appends commands that have some options in common to a list, which it borrows.
struct CommandDefiner {
  // `summary` is the code of a sentence. `example` is what follows the command's name in its example, with a line for
  // each if there are several. The reference is valid until the next command is appended.
  Command& operator()(std::string_view name, Command::Function run, std::string_view summary,
                      std::string_view example = "") const;

  CommandList& commands;
  std::vector<Parameter> shared_options;
};

}  // namespace liga::cli
