#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "command.hpp"
#include "liga/core/error.hpp"
#include "liga/core/spelling.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "options.hpp"
#include "output/terminal.hpp"
#include "version.hpp"

namespace liga::cli {
namespace {

using Words = std::vector<std::string>;
using Count = Parameter::Count;

// Every command accepts these, before or after its name, so that a script can pass them to all alike.
std::vector<Parameter> common_parameters() { return {data_option(), league_option(), json_option(), sandbox_option()}; }

// Takes the next word of a command's name out of `words`, stepping over common options.
std::optional<std::string> take_name(Words& words) {
  const std::vector<Parameter> common = common_parameters();
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (!word->starts_with('-')) {
      std::string name = *word;
      words.erase(word);
      return name;
    }
    const auto option = std::ranges::find(common, word->substr(0, word->find('=')), &Parameter::name);
    if (option == common.end() || (*word == option->name && !option->value.empty() && ++word == words.end())) break;
  }
  return std::nullopt;
}

bool has_any(const Words& words, const Words& wanted) {
  return std::ranges::find_first_of(words, wanted) != words.end();
}

std::string overview(const std::vector<Command>& commands, const std::string& group) {
  std::string text = fmt::format("{}Usage: liga {}COMMAND [OPTIONS]\n\n",
                                 group.empty() ? "Liga referees leagues of card-playing bots.\n" : "", group);
  std::string example;
  for (const Command& command : commands) {
    if (!command.name.starts_with(group)) continue;
    text += fmt::format("  {:<20}{}\n", command.name, command.summary);
    if (example.empty()) example = command.example;
  }
  return text + fmt::format("\n`liga {}COMMAND --help` says more.\n\nExample:\n  {}\n", group,
                            replace_all(example, "\n", "\n  "));
}

// The words that may follow `group`, which is empty or ends in a space.
Words names_after(const std::vector<Command>& commands, const std::string& group) {
  Words names;
  for (const Command& command : commands) {
    if (command.name.starts_with(group))
      names.push_back(command.name.substr(group.size(), command.name.find(' ', group.size()) - group.size()));
  }
  return names;
}

void declare(CLI::App& app, const Parameter& parameter, bool hidden) {
  const bool positional = !parameter.name.starts_with('-');
  const bool many = parameter.count == Count::any || parameter.count == Count::at_least_one;
  CLI::Option* option =
      positional || !parameter.value.empty()
          ? app.add_option(parameter.name, CLI::callback_t(), parameter.help)->type_name(parameter.value)
          : app.add_flag(parameter.name, parameter.help)->disable_flag_override();
  option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  if ((positional && many) || parameter.value.ends_with("..."))
    option->expected(1, CLI::detail::expected_max_vector_size)->allow_extra_args();
  if (parameter.count == Count::required || parameter.count == Count::at_least_one) option->required();
  if (hidden) option->group("");
}

// An option of another command is no slip of the finger.
[[noreturn]] void refuse_option(const Command& command, const std::string& option, const Words& options) {
  const auto takes_it = [&](const Command& other) {
    return std::ranges::count(other.parameters, option, &Parameter::name) != 0;
  };
  if (std::ranges::none_of(all_commands(), takes_it)) throw UsageError(no_such("option", option, options));
  throw UsageError(fmt::format("`liga {}` has no option {}. {}; its options are {}", command.name, option,
                               command.summary, join(options, ", ")));
}

void refuse_extras(const Command& command, const Words& extras) {
  const auto extra = std::ranges::find_if(extras, [](const std::string& word) { return word != "--"; });
  if (extra == extras.end()) return;
  Words options = {"--help"};
  for (const Parameter& parameter : command.parameters) {
    if (parameter.name.starts_with('-')) options.push_back(parameter.name);
  }
  const auto option =
      std::ranges::find_if(extra, extras.end(), [](const std::string& word) { return word.starts_with('-'); });
  if (option != extras.end()) refuse_option(command, option->substr(0, option->find('=')), options);
  const bool setting = contains(*extra, "=") && std::ranges::count(options, "--set") != 0;
  throw UsageError(fmt::format("`liga {}` did not expect '{}'; {}", command.name, excerpt(*extra),
                               setting ? "put --set before each setting" : "see its --help"));
}

// An option whose value may be left out takes the next word only if that is a number, or a list that is no file.
// Otherwise its value is empty.
void fill_in_values(const Command& command, Words& words) {
  for (auto word = words.begin(); word != words.end(); ++word) {
    const auto parameter = std::ranges::find(command.parameters, *word, &Parameter::name);
    if (parameter == command.parameters.end() || !parameter->value.starts_with('[')) continue;
    const auto next = word + 1;
    if (next != words.end() && !next->empty() &&
        (next->find_first_not_of("0123456789+-. ") == std::string::npos ||
         (contains(*next, ",") && !contains(*next, "/") && ::access(next->c_str(), F_OK) != 0))) {
      *word += '=' + *next;
      words.erase(next);
    } else {
      word = words.insert(next, "");
    }
  }
}

Status parse_and_run(const Command& command, Words words) {
  CLI::App app(command.summary + '.', "liga " + command.name);
  app.footer("Example:\n  " + replace_all(command.example, "\n", "\n  "));
  app.allow_extras();
  app.get_formatter()->column_width(28);
  std::vector<Parameter> parameters = command.parameters;
  for (const Parameter& parameter : parameters) declare(app, parameter, false);
  for (const Parameter& common : common_parameters()) {
    if (std::ranges::count(parameters, common.name, &Parameter::name) == 0)
      declare(app, parameters.emplace_back(common), true);
  }
  try {
    fill_in_values(command, words);
    std::ranges::reverse(words);
    app.parse(words);
  } catch (const CLI::CallForHelp&) {
    print(app.help());
    return Status::done;
  } catch (const CLI::ParseError& error) {
    refuse_extras(command, app.remaining());
    throw UsageError(
        fmt::format("{}. For example: {}", error.what(), command.example.substr(0, command.example.find('\n'))));
  }
  refuse_extras(command, app.remaining());

  std::map<std::string, Words> given;
  for (const Parameter& parameter : parameters) {
    if (const CLI::Option* option = app.get_option(parameter.name); !option->empty())
      given[parameter.name] = option->results();
  }
  return command.run(Arguments(std::move(given)));
}

}  // namespace

Status run_command_line(Words words) {
  const std::vector<Command> commands = all_commands();
  if (!words.empty() && words.front() == "help") {
    words.erase(words.begin());
    words.emplace_back("--help");
  }
  for (std::string group;;) {
    const auto word = take_name(words);
    if (!word && has_any(words, {"--version", "-V"})) {
      print(version_text());
      return Status::done;
    }
    if (!word && has_any(words, {"--help", "-h"})) {
      print(overview(commands, group));
      return Status::done;
    }
    if (!word) {
      tell(overview(commands, group));
      return Status::usage;
    }
    const auto command = std::ranges::find(commands, group + *word, &Command::name);
    if (command != commands.end()) return parse_and_run(*command, std::move(words));
    const Words names = names_after(commands, group);
    if (std::ranges::count(names, *word) == 0) throw UsageError(no_such(group + "command", *word, names));
    group += *word + ' ';
  }
}

}  // namespace liga::cli
