#include "arguments/command.hpp"

#include "liga/core/text.hpp"

namespace liga::cli {

std::string Parameter::name() const {
  const std::string_view text = usage.substr(usage.starts_with('[') ? 1 : 0);
  return std::string(text.substr(0, text.find_first_of(" .]")));
}

std::string Parameter::placeholder() const {
  const std::size_t space = usage.find(' ');
  return space == std::string_view::npos ? "" : std::string(usage.substr(space + 1));
}

Message Parameter::description() const {
  Message message{std::string(help)};
  if (!initial.empty()) message.arguments.push_back({"default", std::string(initial)});
  return message;
}

Command& Command::takes(std::initializer_list<Parameter> more) {
  parameters.insert(parameters.end() - shared_options, more);
  return *this;
}

std::vector<std::string> Command::option_names() const {
  std::vector<std::string> names = {"--help"};
  for (const Parameter& parameter : parameters) {
    if (parameter.is_option()) names.push_back(parameter.name());
  }
  return names;
}

Command& CommandDefiner::operator()(std::string_view name, Command::Function run, std::string_view summary,
                                    std::string_view example) const {
  const std::string start = "liga " + std::string(name) + ' ';
  const std::string lines = start + replace_all(example, "\n", '\n' + start);
  return commands.emplace_back(Command{std::string(name), run, Message{std::string(summary)}, std::string(trim(lines)),
                                       shared_options, std::ssize(shared_options)});
}

}  // namespace liga::cli
