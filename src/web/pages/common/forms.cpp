#include "pages/common/forms.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "liga/core/text.hpp"
#include "pages/common/form_controls.hpp"
#include "pages/common/templates.hpp"
#include "pages/common/words.hpp"
#include "requests/access.hpp"

namespace liga::web {
namespace {

std::string hidden_field(std::string_view name, std::string_view value) {
  return fmt::format(R"(<input type="hidden" name="{}" value="{}">)", name, value);
}

// A browser ends lines with CR LF, whatever the page had.
std::string as_in_page(std::string_view posted) { return escaped(replace_all(posted, "\r", "")); }

bool is_in_conflict(const Form& form, const Control& control) {
  const std::string name = control.tag.get("name");
  const std::string shown = std::string(kShownPrefix) + name;
  const std::string now = replace_all(control.value().value_or(""), "\r", "");
  return control.is_refillable() && form.has(shown) && form.changed(name) && now != as_in_page(form.text(shown)) &&
         now != as_in_page(form.text(name));
}

// A field that the sender left alone shows its present value.
std::string refilled(const Call& call, const Control& control) {
  const std::string name = control.tag.get("name");
  const auto note = [&](const char* code, const std::string& value) {
    return fmt::format(R"(<small class="conflict">{}</small>)",
                       replace_all(escaped(say(call, code)), "{value}", value.empty() ? "–" : value));
  };
  if (const Form::Field* file = call.form.file(name))
    return std::string(control.html) + note("form.choose_again", escaped(file->filename.value_or("")));
  const bool is_unticked = control.tag.get("type") == "checkbox" && !is_edit(call.form);
  if (!control.is_refillable() || !(call.form.changed(name) || is_unticked)) return std::string(control.html);
  return control.with_value(as_in_page(call.form.text(name))) +
         (is_in_conflict(call.form, control) ? note("form.changed_to", control.visible_value()) : "");
}

std::string refused_content(const Call& call, std::string_view content) {
  std::string html;
  if (call.is_question) {
    html = hidden_field("action", escaped(call.form.text("action"))) +
           render("question", {{"question", call.form_error}}, call.locale);
  }
  const char* copied = content.data();
  for (const Control& control : controls_in(content)) {
    html.append(copied, control.html.data()).append(refilled(call, control));
    copied = control.html.data() + control.html.size();
  }
  return replace_all(html.append(copied, content.data() + content.size()), "<details", "<details open");
}

std::string completed(const Call& call, std::string_view form) {
  Tag tag(form);
  if (tag.get("method") != "post") return std::string(form);
  const std::string name = tag.get("data-form");
  LIGA_ASSERT(!name.empty());
  const std::string_view content = form.substr(form.find('>') + 1);
  std::string fields = hidden_field("form", name) + hidden_field("form_key", form_key(call.secret)) +
                       hidden_field("once", SecretKey::random().hex());
  for (const Control& control : tag.has("data-edits") ? controls_in(content) : std::vector<Control>()) {
    if (control.is_refillable())
      fields += hidden_field(std::string(kShownPrefix) + control.tag.get("name"), control.value().value_or(""));
  }
  const bool is_refused = !call.form_error.empty() && name == call.form.text("form");
  tag.set_flag("data-refused", is_refused);
  return tag.html() + fields + (is_refused ? refused_content(call, content) : std::string(content));
}

}  // namespace

std::string complete_forms(const Call& call, std::string_view page) {
  std::string html;
  const char* copied = page.data();
  for (const std::string_view form : elements_in(page, "form")) {
    html.append(copied, form.data()).append(completed(call, form));
    copied = form.data() + form.size();
  }
  return html.append(copied, page.data() + page.size());
}

bool is_edit(const Form& form) {
  return std::ranges::any_of(form.fields(), [](const auto& field) { return field.first.starts_with(kShownPrefix); });
}

void expect_no_conflict(const Form& form, std::string_view page) {
  for (const std::string_view present : elements_in(page, "form")) {
    if (Tag(present).get("data-form") == form.text("form") &&
        std::ranges::any_of(controls_in(present), [&](const Control& each) { return is_in_conflict(form, each); }))
      throw HttpError(409, {"form.conflict"});
  }
}

void expect_confirmed(const Call& call, Message question) {
  if (!call.form.has("confirmed")) throw HttpError(kUnconfirmed, std::move(question));
}

}  // namespace liga::web
