#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "liga/core/message.hpp"
#include "liga/core/spool.hpp"

// What a browser sends in a body or a header, read leniently. No input can make these throw, but where it says so.
namespace liga::web {

class Form {
 public:
  struct Field {
    std::string value;                    // empty for a file that was left in the body
    std::optional<std::string> filename;  // only of a file
    std::uint64_t offset = 0;             // these two say where in the body the content of a file is
    std::uint64_t size = 0;
  };

  enum class Files { load, leave_in_body };

  // Reads either of a form's encodings. Throws UsageError for a body that is cut short or has too many fields or too
  // much to load, and HostError if its file cannot be read.
  static Form parse(std::string_view content_type, const Spool& body, Files files = Files::load);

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
  std::string load(const ByteSource& bytes);
  void add_pairs(std::string_view body);
  void add_parts(std::string_view boundary, const Spool& body, Files files);

  std::map<std::string, Field> fields_;
  std::uint64_t loaded_ = 0;
};

// One value of a Cookie header, or nothing.
std::string_view cookie_in(std::string_view header, std::string_view name);

// The best liked that Liga has, by an Accept-Language header; else English.
Locale locale_accepted(std::string_view header);

}  // namespace liga::web
