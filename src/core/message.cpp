#include "liga/core/message.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>

#include "liga/core/resources.hpp"
#include "liga/core/text.hpp"

namespace liga {
namespace {

using Catalogue = std::map<std::string, std::string>;

const Catalogue& english() {
  static const Catalogue catalogue = [] {
    Catalogue all;
    for (const Resource& file : resources()) {
      if (file.path.ends_with("/messages.en.json")) all.merge(nlohmann::json::parse(file.content).get<Catalogue>());
    }
    return all;
  }();
  return catalogue;
}

std::string text_of(const Message::Argument& argument) {
  const auto* number = std::get_if<std::int64_t>(&argument.value);
  return number != nullptr ? std::to_string(*number) : to_utf8(std::get<std::string>(argument.value));
}

}  // namespace

std::string Message::text() const {
  const auto known = english().find(code);
  if (known == english().end()) {
    std::string out = to_utf8(code);
    for (const Argument& argument : arguments) out += " " + to_utf8(argument.name) + "=" + text_of(argument);
    return out;
  }
  // One pass over the sentence, so that braces inside an argument stay as they are.
  std::string out;
  std::string_view rest = known->second;
  for (std::size_t open = 0; (open = rest.find('{')) != std::string_view::npos;) {
    out += rest.substr(0, open);
    rest.remove_prefix(open + 1);
    const std::string_view name = rest.substr(0, rest.find('}'));
    const auto argument = std::ranges::find(arguments, name, &Argument::name);
    if (argument == arguments.end()) {
      out += '{';
    } else {
      out += text_of(*argument);
      rest.remove_prefix(std::min(name.size() + 1, rest.size()));
    }
  }
  return out.append(rest);
}

std::string text_of(const std::vector<Message>& messages) {
  std::vector<std::string> lines;
  lines.reserve(messages.size());
  for (const Message& message : messages) lines.push_back(message.text());
  return join(lines, "\n");
}

}  // namespace liga
