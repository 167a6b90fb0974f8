#include "output/words.hpp"

#include <fmt/core.h>

#include <cstdlib>

namespace liga::cli {
namespace {

Locale locale_of_environment() {
  for (const char* variable : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
    const char* value = std::getenv(variable);
    if (value == nullptr || *value == '\0') continue;
    const std::string_view name = value;
    return locale_named(name.substr(0, name.find_first_of("_-.@"))).value_or(Locale::en);
  }
  return Locale::en;
}

}  // namespace

Locale terminal_locale() {
  static const Locale locale = locale_of_environment();
  return locale;
}

std::string say(const Message& message) { return message.text(terminal_locale()); }

std::string say(std::string code, std::vector<Message::Argument> arguments) {
  return say(Message{std::move(code), std::move(arguments)});
}

std::string say_all(const std::vector<Message>& messages) { return text_of(messages, terminal_locale()); }

std::string say_line(std::string code, std::vector<Message::Argument> arguments) {
  return say(std::move(code), std::move(arguments)) + '\n';
}

std::string say_word(std::string_view group, std::string_view name) {
  const Sentences& sentences = sentences_of(terminal_locale());
  const auto found = sentences.find(fmt::format("cli.{}.{}", group, name));
  return found == sentences.end() ? std::string(name) : found->second;
}

std::string say_number(std::string_view number) { return with_decimal_mark(number, terminal_locale()); }

std::vector<std::string> headings(std::initializer_list<std::string_view> columns) {
  std::vector<std::string> words;
  for (const std::string_view column : columns) words.push_back(say_word("column", column));
  return words;
}

}  // namespace liga::cli
