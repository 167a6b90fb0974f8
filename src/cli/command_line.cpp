#include "command_line.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "all_commands.hpp"
#include "arguments/options.hpp"
#include "liga/core/configuration.hpp"
#include "liga/core/error.hpp"
#include "liga/core/spelling.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "output/terminal.hpp"
#include "version.hpp"

namespace liga::cli {
namespace {

using Words = std::vector<std::string>;

// Every command accepts these options, before or after its name, so that a script can pass them to all alike.
constexpr std::array kCommonOptions = {kDataOption, kLeagueOption, kJsonOption, kSandboxOption};

CLI::Option* declare(CLI::App& app, const Parameter& parameter) {
  const std::string help = say(parameter.description());
  // The parser's help adds its own dots to a parameter that takes many values.
  const std::string placeholder = replace_all(parameter.placeholder(), "...", "");
  CLI::Option* option = parameter.is_option() && placeholder.empty()
                            ? app.add_flag(parameter.name(), help)->disable_flag_override()
                            : app.add_option(parameter.name(), CLI::callback_t(), help)->type_name(placeholder);
  if (contains(parameter.usage, "...")) option->expected(1, CLI::detail::expected_max_vector_size)->allow_extra_args();
  return option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)->required(parameter.is_required());
}

std::string example_text(const Command& command) {
  return say("cli.help.label.example") + ":\n  " + replace_all(command.example, "\n", "\n  ");
}

// Replaces the English words that the parser puts into a help page. Call this before declaring any option.
void translate_help(CLI::App& app) {
  app.option_defaults()->group(say("cli.help.label.options"));
  app.set_help_flag("-h,--help", say("cli.help.common.help"));
  for (const auto& [label, code] : {std::pair("Usage", "usage"),
                                    {"Positionals", "arguments"},
                                    {"OPTIONS", "any_options"},
                                    {"SUBCOMMAND", "command"},
                                    {"REQUIRED", "required"}})
    app.get_formatter()->label(label, say_word("help.label", code));
}

// The parser tells what went wrong only in English sentences, each of which begins with the parameter's name.
Message parse_failure(const CLI::ParseError& error) {
  const std::string text = error.what();
  const std::string name = text.substr(0, text.find_first_of(": "));
  if (text == name + " is required") return {"cli.parser.required", {{"name", name}}};
  if (text == name + " was given a disallowed flag override") return {"cli.parser.flag_with_value", {{"name", name}}};
  const std::string start = name + ": 1 required ";
  if (!text.starts_with(start) || !text.ends_with(" missing")) return verbatim(text);
  return {"cli.parser.no_value",
          {{"name", name}, {"value", text.substr(start.size(), text.rfind(' ') - start.size())}}};
}

// An option that another command has is not a typing mistake, so the message says what this command is for.
[[noreturn]] void refuse_option(const Command& command, const std::string& option) {
  const auto takes_it = [&](const Command& other) { return std::ranges::count(other.option_names(), option) != 0; };
  if (std::ranges::none_of(all_commands(), takes_it))
    throw UsageError(no_such("option", option, command.option_names()));
  throw UsageError(Message{"cli.parser.other_option",
                           {{"command", command.name},
                            {"option", option},
                            {"summary", command.summary},
                            {"options", join(command.option_names(), ", ")}}});
}

// Throws UsageError if the command's parser had words left over.
void refuse_extras(const Command& command, Words extras) {
  std::erase(extras, "--");
  if (extras.empty()) return;
  for (const std::string& word : extras) {
    if (word.starts_with('-')) refuse_option(command, word.substr(0, word.find('=')));
  }
  const bool setting = contains(extras.front(), "=") && std::ranges::count(command.option_names(), "--set") != 0;
  throw UsageError(Message{setting ? "cli.parser.bare_setting" : "cli.parser.extra",
                           {{"command", command.name}, {"typed", excerpt(extras.front())}}});
}

// An option whose value may be left out takes the next word only if that word is a number, or has a comma and is not a
// file. Otherwise the option is given an empty value.
void fill_in_optional_values(const Command& command, Words& words) {
  for (auto word = words.begin(); word != words.end(); ++word) {
    const auto parameter = std::ranges::find(command.parameters, *word, &Parameter::name);
    if (parameter == command.parameters.end() || !parameter->placeholder().starts_with('[')) continue;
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

ExitStatus parse_and_run(const Command& command, Words words) {
  CLI::App app(say(command.summary) + '.', "liga " + command.name);
  translate_help(app);
  app.allow_extras()->footer(example_text(command))->get_formatter()->column_width(28);
  for (const Parameter& parameter : command.parameters) declare(app, parameter);
  // An option in the group "" is left out of the help.
  for (const Parameter& common : kCommonOptions) {
    if (app.get_option_no_throw(common.name()) == nullptr) declare(app, common)->group("");
  }
  fill_in_optional_values(command, words);
  try {
    app.parse(Words(words.rbegin(), words.rend()));
  } catch (const CLI::CallForHelp&) {
    print(app.help());
    return ExitStatus::done;
  } catch (const CLI::ParseError& error) {
    refuse_extras(command, app.remaining());
    throw UsageError(
        Message{"cli.parser.failure",
                {{"cause", parse_failure(error)}, {"example", std::string(split(command.example, '\n').front())}}});
  }
  refuse_extras(command, app.remaining());

  std::map<std::string, Words> given;
  for (const CLI::Option* option : app.get_options()) {
    if (!option->empty()) given[(option->nonpositional() ? "--" : "") + option->get_single_name()] = option->results();
  }
  const Arguments arguments(std::move(given));
  take_configuration_from(data_path(arguments));
  return command.run(arguments);
}

// Lists the commands of a group by their full names, such as "round start", in place of the group.
class CommandListFormatter : public CLI::Formatter {
 public:
  std::string make_subcommand(const CLI::App* app) const override {
    std::string lines;
    for (const CLI::App* member : app->get_subcommands({})) lines += make_subcommand(member);
    if (!lines.empty()) return lines;
    const std::string group = app->get_parent()->get_parent() != nullptr ? app->get_parent()->get_name() + ' ' : "";
    return fmt::format("  {:<{}}{}\n", group + app->get_name(), get_column_width() - 2, app->get_description());
  }
};

// Stops the first parse as soon as a whole command name has been read.
struct CommandFound {
  const Command* command;
};

// Declares each command as a subcommand of `program`, or of its group. Parsing removes the command's name from `words`.
void declare_program(CLI::App& program, Words& words) {
  program.formatter(std::make_shared<CommandListFormatter>())
      ->group(say("cli.help.label.commands"))
      ->fallthrough()
      ->prefix_command();
  program.get_formatter()->column_width(22);
  translate_help(program);
  program.set_version_flag("-V,--version", "", say("cli.help.common.version"));
  for (const Parameter& common : kCommonOptions) declare(program, common);

  const auto remove_name = [&words](std::size_t words_left) { words.erase(words.end() - words_left - 1); };
  const auto describe = [](CLI::App* group, const std::string& name, const Command& first) {
    return group->require_subcommand(1)->footer(say_line("cli.help.of_group", {{"group", name}}) + '\n' +
                                                example_text(first));
  };
  describe(&program, "liga", all_commands().front());
  std::map<std::string, CLI::App*> groups = {{"", &program}};
  for (const Command& command : all_commands()) {
    const std::size_t space = command.name.find(' ');
    const std::string name = space == std::string::npos ? "" : command.name.substr(0, space);
    CLI::App*& group = groups[name];
    if (group == nullptr) {
      group = describe(program.add_subcommand(name), "liga " + name, command)->preparse_callback(remove_name);
      translate_help(*group);
    }
    CLI::App* subcommand = group->add_subcommand(command.name.substr(space + 1), say(command.summary));
    subcommand->preparse_callback([remove_name, &command](std::size_t words_left) {
      remove_name(words_left);
      throw CommandFound{&command};
    });
  }
}

// Throws UsageError, with the nearest name, if a word that stood before a whole command name was not understood.
void refuse_unknown_name(const CLI::App& program) {
  const Words unknown = program.remaining();
  if (unknown.empty()) return;
  if (unknown.front().starts_with('-'))
    throw UsageError(Message{"cli.parser.name_first", {{"typed", excerpt(unknown.front())}}});
  const std::vector<CLI::App*> named = program.get_subcommands();
  const CLI::App* group = named.empty() ? &program : named.front();
  Words names;
  for (const CLI::App* member : group->get_subcommands({})) names.push_back(member->get_name());
  throw UsageError(no_such(named.empty() ? "command" : group->get_name() + " command", unknown.front(), names));
}

}  // namespace

// The words are parsed twice: first to find the command's name, and then, without that name, by a parser of the
// command's own. Within a subcommand, CLI11 would take "--" and "++" for the end of the command.
ExitStatus run_command_line(Words words) {
  if (!words.empty() && words.front() == "help") {
    words.erase(words.begin());
    words.emplace_back("--help");
  }
  CLI::App program(say("cli.help"), "liga");
  declare_program(program, words);
  try {
    program.parse(Words(words.rbegin(), words.rend()));
  } catch (const CommandFound& found) {
    refuse_unknown_name(program);
    return parse_and_run(*found.command, std::move(words));
  } catch (const CLI::CallForVersion&) {
    print(version_text());
    return ExitStatus::done;
  } catch (const CLI::CallForHelp&) {
    refuse_unknown_name(program);
    print(program.help());
    return ExitStatus::done;
  } catch (const CLI::ParseError&) {
    refuse_unknown_name(program);
  }
  print_stderr(program.help());
  return ExitStatus::usage;
}

}  // namespace liga::cli
