#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "liga/core/message.hpp"

// Settings and their definitions are plain values. Any thread may read them, and one thread at a time may change them.
namespace liga {

using SettingValue = std::variant<std::int64_t, std::string>;

std::string to_string(const SettingValue& value);

// Defines the values of one setting: a whole number in a range, one of some words, or any text. A word such as "best:N"
// takes a number from 1 in place of its N.
struct Setting {
  static constexpr std::int64_t kNoLimit = std::numeric_limits<std::int64_t>::max();

  std::string name;
  std::string meaning;
  SettingValue initial;
  std::int64_t least = 0;
  std::int64_t most = 0;
  std::vector<std::string> words;
  std::string form{};  // describes a free text, such as "a time, or none"; the code that uses the text checks it

  // Describes the allowed values, as in "100 to 10000", "from 1" or "warn or refuse". The sentence
  // "range.form.<form>" translates a form.
  [[nodiscard]] Message range() const;
  // Throws UsageError, with the range, unless `text` is a value of this setting.
  [[nodiscard]] SettingValue parse(std::string_view text) const;
};

// The values of some settings, in the order of their definitions.
class Settings {
 public:
  struct NamedValue {
    std::string name;
    SettingValue value;
    bool operator==(const NamedValue&) const = default;
  };

  // Gives a valid value for each of `definitions`: the one in `given`, or else its initial one. Other names in `given`
  // are left out. Throws UsageError for a value that is out of range.
  static Settings of(const std::vector<Setting>& definitions, const Settings& given);
  static Settings of(const std::vector<Setting>& definitions) { return of(definitions, {}); }

  // Applies "KEY=VALUE" texts. Throws UsageError with the nearest name, or with the range.
  void assign(const std::vector<Setting>& definitions, const std::vector<std::string>& assignments);

  void set(std::string_view name, SettingValue value);
  // These abort unless the setting exists and is of that kind, which of() ensures.
  [[nodiscard]] std::int64_t number(std::string_view name) const;
  [[nodiscard]] const std::string& word(std::string_view name) const;

  // Gives null if there is no such setting.
  [[nodiscard]] const SettingValue* find(std::string_view name) const;

  [[nodiscard]] const std::vector<NamedValue>& entries() const { return entries_; }
  bool operator==(const Settings&) const = default;

 private:
  std::vector<NamedValue> entries_;
};

}  // namespace liga
