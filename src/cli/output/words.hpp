#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "liga/core/message.hpp"
#include "liga/model/score.hpp"

// Says things in the language of the person at the terminal. JSON, logs and the manual page do not use this file.
namespace liga::cli {

// Returns the language of the first of LC_ALL, LC_MESSAGES and LANG that is not empty. The locale need not be
// installed.
Locale terminal_locale();

std::string say(const Message& message);
std::string say(std::string code, std::vector<Message::Argument> arguments = {});
// Gives the messages' sentences, one to a line.
std::string say_all(const std::vector<Message>& messages);
// Gives the sentence with a line end after it.
std::string say_line(std::string code, std::vector<Message::Argument> arguments = {});
// Gives the word for a state or a kind, such as "withdrawn" of the group "entrant", from its name in JSON.
std::string say_word(std::string_view group, std::string_view name);
// Gives a number, which was written with a point, with the person's decimal mark.
std::string say_number(std::string_view number);
// Gives the headings of a table's columns, from the sentences "cli.column.<name>".
std::vector<std::string> headings(std::initializer_list<std::string_view> columns);

// Writes a difference with its sign, such as "+12" or "-0.5".
inline std::string say_signed(Score difference) {
  return (difference > 0 ? "+" : "") + difference.text(terminal_locale());
}

}  // namespace liga::cli
