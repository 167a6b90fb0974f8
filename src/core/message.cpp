#include "liga/core/message.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

#include "liga/core/resources.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"

namespace liga {
namespace {

// A message with this code has no sentence, and an argument for each locale in their order.
constexpr const char* kInEachLocale = "in_each_locale";

Sentences read_catalogue(Locale locale) {
  const std::string ending = "/messages." + std::string(name_of(locale)) + ".json";
  Sentences all;
  for (const Resource& file : resources()) {
    if (file.path.ends_with(ending)) all.merge(nlohmann::json::parse(file.content).get<Sentences>());
  }
  return all;
}

std::size_t plural_form(std::int64_t count, Locale locale) {
  if (count == 1 || count == -1) return 0;
  if (locale == Locale::en) return 1;
  const std::int64_t last_two = std::abs(count % 100);
  return last_two % 10 >= 2 && last_two % 10 <= 4 && last_two / 10 != 1 ? 1 : 2;
}

// `rule` is what follows the argument's name inside the braces.
std::string fill_placeholder(const Message::Argument& argument, std::string_view rule, Locale locale) {
  if (rule.starts_with('|')) {
    const std::vector<std::string_view> forms = split(rule.substr(1), '|');
    const auto* count = std::get_if<std::int64_t>(&argument.value);
    return std::string(forms[std::min(plural_form(count != nullptr ? *count : 0, locale), forms.size() - 1)]);
  }
  std::string text = argument.text(locale);
  if (rule.empty()) return text;
  if (rule == ":#") return with_decimal_mark(text, locale);
  const auto word = sentences_of(locale).find(std::string(rule.substr(1)) + '.' + text);
  return word == sentences_of(locale).end() ? text : word->second;
}

Message linked(const char* code, const std::vector<std::string>& words) {
  Message list = verbatim(words.front());
  for (std::size_t i = 1; i < words.size(); ++i) list = Message{code, {{"earlier", list}, {"last", words[i]}}};
  return list;
}

}  // namespace

Clause::Clause(const Message& message) : message_(std::make_shared<Message>(message)) {}

bool Clause::operator==(const Clause& other) const { return *message_ == *other.message_; }

std::string_view name_of(Locale locale) { return locale == Locale::pl ? "pl" : "en"; }

std::optional<Locale> locale_named(std::string_view name) {
  const auto* found = std::ranges::find_if(kLocales, [&](Locale locale) { return name_of(locale) == name; });
  return found == kLocales.end() ? std::nullopt : std::optional(*found);
}

const Sentences& sentences_of(Locale locale) {
  static const Sentences english = read_catalogue(Locale::en);
  if (locale == Locale::en) return english;
  static const Sentences polish = read_catalogue(Locale::pl);
  return polish;
}

std::string Message::Argument::text(Locale locale) const {
  if (const auto* clause = std::get_if<Clause>(&value)) return clause->message().text(locale);
  const auto* number = std::get_if<std::int64_t>(&value);
  return number != nullptr ? std::to_string(*number) : to_utf8(std::get<std::string>(value));
}

std::string Message::text(Locale locale) const {
  if (code == kInEachLocale && arguments.size() == kLocales.size())
    return arguments[static_cast<std::size_t>(locale)].text(locale);
  const auto known = sentences_of(locale).find(code);
  if (known == sentences_of(locale).end()) {
    std::string out = to_utf8(code);
    for (const Argument& argument : arguments) out += " " + to_utf8(argument.name) + "=" + argument.text(locale);
    return out;
  }
  // One pass over the sentence, so that braces inside an argument stay as they are.
  std::string out;
  std::string_view rest = known->second;
  for (std::size_t open = 0; (open = rest.find('{')) != std::string_view::npos;) {
    out += rest.substr(0, open);
    rest.remove_prefix(open + 1);
    const std::string_view inside = rest.substr(0, rest.find('}'));
    const std::string_view name = inside.substr(0, inside.find_first_of("|:"));
    const auto argument = std::ranges::find(arguments, name, &Argument::name);
    if (argument == arguments.end()) {
      out += '{';
    } else {
      out += fill_placeholder(*argument, inside.substr(name.size()), locale);
      rest.remove_prefix(std::min(inside.size() + 1, rest.size()));
    }
  }
  return out.append(rest);
}

Message verbatim(std::string_view text) { return {"verbatim", {{"text", std::string(text)}}}; }

Message in_each_locale(std::string_view english, std::string_view polish) {
  return {kInEachLocale, {{"en", std::string(english)}, {"pl", std::string(polish)}}};
}

Message one_to_a_line(const std::vector<Message>& messages) {
  return in_each_locale(text_of(messages, Locale::en), text_of(messages, Locale::pl));
}

Message one_of(const std::vector<std::string>& words) { return linked("list.or", words); }

Message each_of(const std::vector<std::string>& words) { return linked("list.and", words); }

std::string with_decimal_mark(std::string_view number, Locale locale) {
  return replace_all(number, ".", locale == Locale::pl ? "," : ".");
}

std::string ordinal(std::int64_t number, Locale locale) {
  constexpr std::array<const char*, 4> kEndings = {"th", "st", "nd", "rd"};
  const std::int64_t last = std::abs(number % 10);
  return std::to_string(number) +
         (locale == Locale::pl ? "." : kEndings[last > 3 || number % 100 / 10 == 1 ? 0 : last]);
}

std::string decimal(double number, int places, Locale locale) {
  const std::string digits = fmt::format("{:.{}f}", std::abs(number), places);
  const bool is_negative = number < 0 && digits.find_first_not_of("0.") != std::string::npos;
  return (is_negative ? "−" : "") + with_decimal_mark(digits, locale);
}

std::string text_of(const std::vector<Message>& messages, Locale locale) {
  std::vector<std::string> lines;
  lines.reserve(messages.size());
  for (const Message& message : messages) lines.push_back(message.text(locale));
  return join(lines, "\n");
}

std::string counted(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string in_ms(std::chrono::microseconds time) {
  return fmt::format("{:.1f}", static_cast<double>(time.count()) / 1000);
}

}  // namespace liga
