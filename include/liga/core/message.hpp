#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace liga {

// Something said to a contestant, kept as a code with arguments so that it can be shown in any language.
// The English sentences are in the messages.en.json file beside the code that uses them.
struct Message {
  struct Argument {
    std::string name;
    std::variant<std::int64_t, std::string> value;
    bool operator==(const Argument&) const = default;
  };

  std::string code;
  std::vector<Argument> arguments;

  // The English sentence, as valid UTF-8. A code that this version does not know is shown with its arguments.
  [[nodiscard]] std::string text() const;
  bool operator==(const Message&) const = default;
};

// The messages' sentences, one to a line.
std::string text_of(const std::vector<Message>& messages);

}  // namespace liga
