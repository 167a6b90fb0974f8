#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

// Sentences and numbers for people to read. The catalogues are loaded once, and any thread may use everything here.
namespace liga {

// The languages that people read Liga in.
enum class Locale { en, pl };
constexpr std::array<Locale, 2> kLocales = {Locale::en, Locale::pl};
std::string_view name_of(Locale locale);
std::optional<Locale> locale_named(std::string_view name);

// All the sentences of a locale by their codes, from the messages.LOCALE.json files beside the code. In a sentence,
//
//   {chips}             is an argument;
//   {chips|chip|chips}  is the word that goes with its number. Polish has three: for 1, for 2 to 4, and for the rest;
//   {kind:file}         is the sentence whose code is "file." and the argument, or the argument if there is none;
//   {time:#}            is a number that was written with a point, shown with the locale's decimal mark.
using Sentences = std::map<std::string, std::string, std::less<>>;
const Sentences& sentences_of(Locale locale);

struct Message;

// A message that is an argument of another, such as the cause of a failure.
class Clause {
 public:
  Clause(const Message& message);

  [[nodiscard]] const Message& message() const { return *message_; }
  bool operator==(const Clause& other) const;

 private:
  std::shared_ptr<const Message> message_;
};

// A sentence for a person. It is kept as a code with arguments, so that it can be shown in any locale.
struct Message {
  struct Argument {
    std::string name;
    std::variant<std::int64_t, std::string, Clause> value;

    [[nodiscard]] std::string text(Locale locale) const;
    bool operator==(const Argument&) const = default;
  };

  std::string code;
  std::vector<Argument> arguments;

  // Gives the sentence as valid UTF-8. A code that this version does not know is shown with its arguments.
  [[nodiscard]] std::string text(Locale locale = Locale::en) const;
  bool operator==(const Message&) const = default;
};

// Makes a message that is `text` in every locale, for what a library or another program said.
Message verbatim(std::string_view text);
// Makes a message of words that a user has written in each language.
Message in_each_locale(std::string_view english, std::string_view polish);
// These make "a or b or c" and "a and b and c". `words` must not be empty.
Message one_of(const std::vector<std::string>& words);
Message each_of(const std::vector<std::string>& words);

// Gives `number`, which was written with a point, with the locale's decimal mark.
std::string with_decimal_mark(std::string_view number, Locale locale);
// Writes a place in an order: "2nd", or in Polish "2.".
std::string ordinal(std::int64_t number, Locale locale = Locale::en);
// Writes a number with `places` decimals: "−1.5", or in Polish "−1,5".
std::string decimal(double number, int places, Locale locale = Locale::en);
// Counts in English: "1 fixture", "2 fixtures".
std::string counted(std::int64_t count, std::string_view noun);
// Writes a time in milliseconds with no unit, such as "12.3". A sentence shows it as {time:#}.
std::string in_ms(std::chrono::microseconds time);

// Makes one message of several, with a line for each.
Message one_to_a_line(const std::vector<Message>& messages);
// Gives the messages' sentences, one to a line.
std::string text_of(const std::vector<Message>& messages, Locale locale = Locale::en);

}  // namespace liga
