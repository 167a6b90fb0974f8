#include "http/form.hpp"

#include <algorithm>
#include <charconv>

#include "liga/core/error.hpp"
#include "liga/core/text.hpp"
#include "http/target.hpp"

namespace liga::web {
namespace {

constexpr std::size_t kMostFields = 200;
constexpr std::size_t kLongestBoundary = 70;
constexpr std::size_t kLongestPartHeader = 4096;
constexpr auto kNowhere = std::string_view::npos;

[[noreturn]] void refuse() { throw UsageError(Message{"form.malformed"}); }

std::pair<std::string_view, std::string_view> name_and_value(std::string_view pair) {
  const std::size_t equals = pair.find('=');
  return {pair.substr(0, equals), equals == kNowhere ? "" : pair.substr(equals + 1)};
}

// Of a header such as `form-data; name="file"; filename="a;b.cpp"`. Browsers write a quotation mark inside as %22.
std::optional<std::string> parameter_in(std::string_view header, std::string_view wanted) {
  for (std::size_t next = header.find(';'); next != kNowhere; next = header.find(';')) {
    header.remove_prefix(next + 1);
    const auto [name, rest] = name_and_value(header);
    const bool quoted = rest.starts_with('"');
    header = rest.substr(quoted ? 1 : 0);
    const std::string_view value = header.substr(0, header.find(quoted ? '"' : ';'));
    if (ascii_lower(trim(name)) == wanted) return replace_all(quoted ? value : trim(value), "%22", "\"");
    header.remove_prefix(value.size());
  }
  return std::nullopt;
}

std::string_view disposition_in(std::string_view head) {
  for (const std::string_view line : split(head, '\n')) {
    if (ascii_lower(line).starts_with("content-disposition:")) return trim(line);
  }
  return {};
}

}  // namespace

Form Form::parse(std::string_view content_type, std::string_view body) {
  Form form;
  if (ascii_lower(content_type).starts_with("multipart/form-data")) {
    form.read_parts(parameter_in(content_type, "boundary").value_or(""), body);
  } else {
    form.read_pairs(body);
  }
  return form;
}

void Form::add(std::string name, Field field) {
  if (fields_.size() == kMostFields) refuse();
  fields_.insert_or_assign(std::move(name), std::move(field));
}

void Form::read_pairs(std::string_view body) {
  if (std::ranges::count(body, '&') > static_cast<std::ptrdiff_t>(kMostFields)) refuse();
  const auto decoded = [](std::string_view text) { return unescaped(replace_all(text, "+", " ")); };
  for (const std::string_view pair : split(body, '&')) {
    const auto [name, value] = name_and_value(pair);
    add(decoded(name), {decoded(value)});
  }
}

void Form::read_parts(std::string_view boundary, std::string_view body) {
  if (boundary.empty() || boundary.size() > kLongestBoundary) refuse();
  const std::string mark = "\r\n--" + std::string(boundary);
  const std::size_t first = body.find(mark.substr(2));
  if (first == kNowhere) refuse();
  body.remove_prefix(first + mark.size() - 2);
  for (std::size_t parts = 0; !body.starts_with("--"); ++parts) {
    const std::size_t blank = body.substr(0, kLongestPartHeader).find("\r\n\r\n");
    const std::size_t end = blank == kNowhere ? kNowhere : body.find(mark, blank + 2);
    if (end == kNowhere || parts == kMostFields) refuse();
    const std::string_view disposition = disposition_in(body.substr(0, blank));
    const std::size_t start = std::min(blank + 4, end);
    add(parameter_in(disposition, "name").value_or(""),
        {std::string(body.substr(start, end - start)), parameter_in(disposition, "filename")});
    body.remove_prefix(end + mark.size());
  }
}

const std::string& Form::text(const std::string& name) const {
  static const std::string nothing;
  return has(name) ? fields_.at(name).value : nothing;
}

std::optional<std::string> Form::filled(const std::string& name) const {
  const std::string_view typed = trim(text(name));
  return typed.empty() ? std::nullopt : std::optional(std::string(typed));
}

const Form::Field* Form::file(const std::string& name) const {
  return has(name) && !fields_.at(name).filename.value_or("").empty() ? &fields_.at(name) : nullptr;
}

std::string_view cookie_in(std::string_view header, std::string_view name) {
  for (const std::string_view pair : split(header, ';')) {
    if (const auto [key, value] = name_and_value(trim(pair)); key == name) return value;
  }
  return {};
}

Locale locale_accepted(std::string_view header) {
  Locale best = Locale::en;
  double best_liking = 0;
  for (const std::string_view choice : split(header, ',')) {
    const auto locale = locale_named(ascii_lower(trim(choice.substr(0, choice.find_first_of("-_;")))));
    const std::string weight = parameter_in(choice, "q").value_or("1");
    double liking = 0;
    std::from_chars(weight.data(), weight.data() + weight.size(), liking);
    if (!locale || !(liking > best_liking)) continue;
    best = *locale;
    best_liking = liking;
  }
  return best;
}

}  // namespace liga::web
