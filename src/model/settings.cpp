#include "liga/model/settings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "liga/core/decoding.hpp"
#include "liga/core/error.hpp"
#include "liga/core/spelling.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"

namespace liga {
namespace {

// Gives the stored spelling of `text`, if `text` is a way to write `word`.
std::optional<std::string> canonical_word(const std::string& word, std::string_view text) {
  if (!word.ends_with(":N")) return text == word ? std::optional(word) : std::nullopt;
  const std::string stem = word.substr(0, word.size() - 2);
  if (!text.starts_with(stem)) return std::nullopt;
  text.remove_prefix(std::min(text.find_first_not_of(":-_ ", stem.size()), text.size()));
  const std::int64_t number = parse_integer(text).value_or(0);
  return number >= 1 ? std::optional(fmt::format("{}:{}", stem, number)) : std::nullopt;
}

}  // namespace

std::string to_string(const SettingValue& value) {
  const auto* number = std::get_if<std::int64_t>(&value);
  return number != nullptr ? std::to_string(*number) : std::get<std::string>(value);
}

Message Setting::range() const {
  if (!form.empty()) return {"range.form", {{"form", form}}};
  if (!words.empty()) return one_of(words);
  return {most == kNoLimit ? "range.from" : "range.between", {{"least", least}, {"most", most}}};
}

SettingValue Setting::parse(std::string_view text) const {
  if (!form.empty()) return decode(text);
  if (!words.empty()) {
    for (const std::string& word : words) {
      if (auto spelt = canonical_word(word, text)) return std::move(*spelt);
    }
    throw UsageError(Message{"value.not_word", {{"name", name}, {"words", range()}, {"typed", excerpt(text)}}});
  }
  const auto number = parse_integer(text);
  if (number && *number >= least && *number <= most) return *number;
  throw UsageError(Message{most == kNoLimit ? "value.not_from" : "value.not_in_range",
                           {{"name", name}, {"least", least}, {"most", most}, {"typed", excerpt(text)}}});
}

Settings Settings::of(const std::vector<Setting>& definitions, const Settings& given) {
  Settings settings;
  for (const Setting& definition : definitions) {
    const SettingValue* value = given.find(definition.name);
    settings.set(definition.name, value != nullptr ? definition.parse(to_string(*value)) : definition.initial);
  }
  return settings;
}

void Settings::assign(const std::vector<Setting>& definitions, const std::vector<std::string>& assignments) {
  for (const std::string_view assignment : assignments) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string_view::npos) {
      throw UsageError(Message{"value.not_assignment", {{"typed", excerpt(assignment)}}});
    }
    const std::string_view name = trim(assignment.substr(0, equals));
    const auto definition = std::ranges::find(definitions, name, &Setting::name);
    if (definition == definitions.end()) {
      const std::vector<std::string> names = names_of(definitions);
      throw UsageError(
          Message{"value.no_setting",
                  {{"missing", did_you_mean("setting", name, nearest(name, names))}, {"names", join(names, ", ")}}});
    }
    set(name, definition->parse(trim(assignment.substr(equals + 1))));
  }
}

void Settings::set(std::string_view name, SettingValue value) {
  const auto entry = std::ranges::find(entries_, name, &NamedValue::name);
  if (entry == entries_.end()) {
    entries_.push_back({std::string(name), std::move(value)});
  } else {
    entry->value = std::move(value);
  }
}

std::int64_t Settings::number(std::string_view name) const {
  const auto* number = std::get_if<std::int64_t>(find(name));
  LIGA_ASSERT(number != nullptr);
  return *number;
}

const std::string& Settings::word(std::string_view name) const {
  const auto* word = std::get_if<std::string>(find(name));
  LIGA_ASSERT(word != nullptr);
  return *word;
}

const SettingValue* Settings::find(std::string_view name) const {
  const auto entry = std::ranges::find(entries_, name, &NamedValue::name);
  return entry == entries_.end() ? nullptr : &entry->value;
}

}  // namespace liga
