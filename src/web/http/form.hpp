#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "liga/core/message.hpp"

// What a browser sends in a body or a header, read leniently. No input can make these throw, but where it says so.
namespace liga::web {

class Form {
 public:
  struct Field {
    std::string value;
    std::optional<std::string> filename;  // only of a file
  };

  // Reads either of a form's encodings. Throws UsageError for a body that is cut short or has too many fields.
  static Form parse(std::string_view content_type, std::string_view body);

  [[nodiscard]] bool has(const std::string& name) const { return fields_.contains(name); }
  // Empty if it was not sent.
  [[nodiscard]] const std::string& text(const std::string& name) const;
  // Nothing if it was left blank.
  [[nodiscard]] std::optional<std::string> filled(const std::string& name) const;
  // Null unless a file was chosen.
  [[nodiscard]] const Field* file(const std::string& name) const;
  [[nodiscard]] const std::map<std::string, Field>& fields() const { return fields_; }

 private:
  void add(std::string name, Field field);
  void read_pairs(std::string_view body);
  void read_parts(std::string_view boundary, std::string_view body);

  std::map<std::string, Field> fields_;
};

// One value of a Cookie header, or nothing.
std::string_view cookie_in(std::string_view header, std::string_view name);

// The best liked that Liga has, by an Accept-Language header; else English.
Locale locale_accepted(std::string_view header);

}  // namespace liga::web
