#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "liga/core/spool.hpp"

namespace liga::web {

constexpr std::string_view kShownPrefix = "shown.";

// The fields that a browser has posted. A Form is a plain value that does not change once it is parsed.
class Form {
 public:
  struct Field {
    std::string value;                    // empty for a file that was left in the body
    std::optional<std::string> filename;  // set only for a file
    std::uint64_t offset = 0;             // `offset` and `size` locate a file's content in the request's body
    std::uint64_t size = 0;
  };

  enum class Files { load, leave_in_body };

  // Parses a URL-encoded or multipart body. Throws UsageError if the body is cut short, has over 200 fields or has over
  // 4 MiB to load into memory. Throws HostError if the body is on disk and cannot be read.
  static Form parse(std::string_view content_type, const Spool& body, Files files = Files::load);

  [[nodiscard]] bool has(const std::string& name) const { return fields_.contains(name); }
  // Returns a field as it was sent, or "" if it was not.
  [[nodiscard]] const std::string& text(const std::string& name) const;
  // Returns a field without its surrounding spaces, or nothing if it is blank or missing.
  [[nodiscard]] std::optional<std::string> filled(const std::string& name) const;
  // Returns a field if it differs from what the page showed, which a form that edits something sends as "shown.NAME".
  // A box that is not ticked counts as "".
  [[nodiscard]] std::optional<std::string> changed(const std::string& name) const;
  // Returns a file field, or null if no file was chosen.
  [[nodiscard]] const Field* file(const std::string& name) const;
  [[nodiscard]] const std::map<std::string, Field>& fields() const { return fields_; }

 private:
  void add(std::string name, Field field);
  std::string load(const ByteSource& bytes);
  void add_pairs(std::string_view body);
  void add_parts(std::string_view boundary, const Spool& body, Files files);

  std::map<std::string, Field> fields_;
  std::uint64_t loaded_ = 0;  // the bytes copied into memory so far
};

}  // namespace liga::web
