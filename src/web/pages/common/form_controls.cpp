#include "pages/common/form_controls.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "liga/core/assert.hpp"
#include "liga/core/text.hpp"

namespace liga::web {
namespace {

constexpr auto kNotFound = std::string_view::npos;

std::string_view content_of(std::string_view element) {
  const std::size_t start = element.find('>') + 1;
  return element.substr(start, element.rfind('<') - start);
}

bool is_ticked_kind(const Tag& tag) { return tag.get("type") == "checkbox" || tag.get("type") == "radio"; }

std::string value_when_ticked(const Tag& tag) { return tag.has("value") ? tag.get("value") : "on"; }

// A browser chooses the first option if none is marked.
std::optional<std::string_view> chosen_option(std::string_view select) {
  const std::vector<std::string_view> options = elements_in(select, "option");
  const auto marked = std::ranges::find_if(options, [](std::string_view each) { return Tag(each).has("selected"); });
  if (options.empty()) return std::nullopt;
  return marked == options.end() ? options.front() : *marked;
}

std::string with_option_chosen(std::string_view select, const std::string& value) {
  std::string html;
  bool is_offered = false;
  const char* copied = select.data();
  for (const std::string_view option : elements_in(select, "option")) {
    Tag tag(option);
    tag.set_flag("selected", tag.get("value") == value);
    is_offered = is_offered || tag.has("selected");
    html.append(copied, option.data()).append(tag.html());
    copied = option.data() + option.find('>') + 1;
  }
  return is_offered ? html.append(copied, select.data() + select.size()) : std::string(select);
}

}  // namespace

Tag::Tag(std::string_view html) {
  std::string_view rest = html.substr(1, html.find('>') - 1);
  const auto take_until = [&](std::string_view ends) {
    const std::string_view word = rest.substr(0, rest.find_first_of(ends));
    rest.remove_prefix(word.size());
    return std::string(word);
  };
  name_ = take_until(" \n");
  while (!(rest = trim(rest)).empty()) {
    auto& [attribute, value] = attributes_.emplace_back(take_until(" \n="), std::nullopt);
    if (!rest.starts_with('=')) continue;
    LIGA_ASSERT(rest.starts_with("=\""));
    rest.remove_prefix(2);
    value = take_until("\"");
    LIGA_ASSERT(!rest.empty());
    rest.remove_prefix(1);
  }
}

bool Tag::has(std::string_view attribute) const {
  return std::ranges::any_of(attributes_, [&](const auto& each) { return each.first == attribute; });
}

std::string Tag::get(std::string_view attribute) const {
  const auto found = std::ranges::find_if(attributes_, [&](const auto& each) { return each.first == attribute; });
  return found == attributes_.end() ? "" : found->second.value_or("");
}

void Tag::set(const std::string& attribute, std::string value) {
  set_flag(attribute, false);
  attributes_.emplace_back(attribute, std::move(value));
}

void Tag::set_flag(const std::string& attribute, bool is_on) {
  std::erase_if(attributes_, [&](const auto& each) { return each.first == attribute; });
  if (is_on) attributes_.emplace_back(attribute, std::nullopt);
}

std::string Tag::html() const {
  std::string html = '<' + name_;
  for (const auto& [attribute, value] : attributes_) html += ' ' + attribute + (value ? "=\"" + *value + '"' : "");
  return html + '>';
}

bool Control::is_refillable() const {
  const std::string type = tag.get("type");
  return tag.has("name") && !tag.has("hidden") && type != "hidden" && type != "password" && type != "file";
}

std::optional<std::string> Control::value() const {
  if (tag.name() == "select") return Tag(chosen_option(html).value_or("<option>")).get("value");
  if (tag.name() == "textarea") {
    // A browser drops a line feed that follows the opening tag.
    const std::string_view text = content_of(html);
    return std::string(text.substr(text.starts_with('\n') ? 1 : 0));
  }
  if (!is_ticked_kind(tag)) return tag.get("value");
  return tag.has("checked") ? std::optional(value_when_ticked(tag)) : std::nullopt;
}

std::string Control::visible_value() const {
  if (tag.name() == "select") return std::string(content_of(chosen_option(html).value_or("<option></option>")));
  return is_ticked_kind(tag) ? (value() ? "☑" : "☐") : value().value_or("");
}

std::string Control::with_value(const std::string& value) const {
  if (tag.name() == "select") return with_option_chosen(html, value);
  if (tag.name() == "textarea") return fmt::format("{}\n{}</textarea>", tag.html(), value);
  Tag changed = tag;
  is_ticked_kind(tag) ? changed.set_flag("checked", value == value_when_ticked(tag)) : changed.set("value", value);
  return changed.html();
}

std::vector<std::string_view> elements_in(std::string_view html, std::string_view name) {
  const std::string opening = fmt::format("<{}", name);
  const std::string closing = name == "input" ? ">" : fmt::format("</{}>", name);
  std::vector<std::string_view> elements;
  for (std::size_t start = html.find(opening); start != kNotFound; start = html.find(opening, start + 1)) {
    const std::size_t end = html.find(closing, start);
    LIGA_ASSERT(end != kNotFound);
    elements.push_back(html.substr(start, end + closing.size() - start));
  }
  return elements;
}

std::vector<Control> controls_in(std::string_view form) {
  std::vector<Control> controls;
  for (const char* name : {"input", "select", "textarea"}) {
    for (const std::string_view element : elements_in(form, name)) controls.push_back({Tag(element), element});
  }
  std::ranges::sort(controls, {}, [](const Control& control) { return control.html.data(); });
  return controls;
}

}  // namespace liga::web
