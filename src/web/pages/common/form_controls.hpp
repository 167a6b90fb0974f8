#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// Reads and rewrites the forms in HTML that Liga's own templates have made. There every attribute's value is in double
// quotes and all text is escaped, so each "<" opens a tag. Values are taken and given as escaped HTML.
namespace liga::web {

// An opening tag, as a plain value.
class Tag {
 public:
  // `html` begins with the tag.
  explicit Tag(std::string_view html);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] bool has(std::string_view attribute) const;
  // Returns "" for an attribute that is missing.
  [[nodiscard]] std::string get(std::string_view attribute) const;
  void set(const std::string& attribute, std::string value);
  void set_flag(const std::string& attribute, bool is_on);
  [[nodiscard]] std::string html() const;

 private:
  std::string name_;
  std::vector<std::pair<std::string, std::optional<std::string>>> attributes_;
};

// An input, a select or a text area. It borrows the HTML of its form.
struct Control {
  Tag tag;
  std::string_view html;  // from the opening tag to the end of the closing one

  // Returns whether a person sets it, and a page may show it again: it is not hidden, a password or a file.
  [[nodiscard]] bool is_refillable() const;
  // Returns what a browser would send for it, or nothing for a box that is not ticked.
  [[nodiscard]] std::optional<std::string> value() const;
  // Returns the value as its reader sees it, which for a select is the chosen option's text.
  [[nodiscard]] std::string visible_value() const;
  // Returns the control's HTML as it would be with this value. A select that has no such option stays as it is.
  [[nodiscard]] std::string with_value(const std::string& value) const;
};

// Returns each element of this name, from its opening tag to the end of its closing one. They must not be nested.
std::vector<std::string_view> elements_in(std::string_view html, std::string_view name);
// Returns a form's controls in order.
std::vector<Control> controls_in(std::string_view form);

}  // namespace liga::web
