#include "http/form.hpp"

#include <algorithm>

#include "http/header_values.hpp"
#include "http/url.hpp"
#include "liga/core/bytes.hpp"
#include "liga/core/error.hpp"
#include "liga/core/text.hpp"

namespace liga::web {
namespace {

constexpr std::size_t kMostFields = 200;
constexpr std::size_t kLongestBoundary = 70;
constexpr std::size_t kLongestPartHeader = 4096;
constexpr std::uint64_t kMostLoaded = 4 * kMiB;
constexpr std::uint64_t kSearchedAtOnce = 64 * kKiB;
constexpr auto kNowhere = std::string_view::npos;

[[noreturn]] void refuse() { throw UsageError(Message{"form.malformed"}); }

std::string_view disposition_in(std::string_view head) {
  for (const std::string_view line : split(head, '\n')) {
    if (ascii_lower(line).starts_with("content-disposition:")) return trim(line);
  }
  return {};
}

// Returns the offset of the first `mark` at or after `from`. A form that lacks the mark was cut short, and is refused.
std::uint64_t find_in(const Spool& body, std::string_view mark, std::uint64_t from) {
  for (; from < body.size(); from += kSearchedAtOnce) {
    const std::size_t found = read_all(body.source(from, kSearchedAtOnce + mark.size())).find(mark);
    if (found != kNowhere) return from + found;
  }
  refuse();
}

}  // namespace

Form Form::parse(std::string_view content_type, const Spool& body, Files files) {
  Form form;
  if (ascii_lower(content_type).starts_with("multipart/form-data")) {
    form.add_parts(parameter_in(content_type, "boundary").value_or(""), body, files);
  } else {
    form.add_pairs(form.load(body.source()));
  }
  return form;
}

void Form::add(std::string name, Field field) {
  if (fields_.size() == kMostFields) refuse();
  fields_.insert_or_assign(std::move(name), std::move(field));
}

std::string Form::load(const ByteSource& bytes) {
  loaded_ += bytes.size;
  if (loaded_ > kMostLoaded)
    throw UsageError(Message{"form.too_much_text", {{"most", std::int64_t{kMostLoaded / kMiB}}}});
  return read_all(bytes);
}

void Form::add_pairs(std::string_view body) {
  if (std::ranges::count(body, '&') > static_cast<std::ptrdiff_t>(kMostFields)) refuse();
  auto pairs = read_pairs(body);
  if (!pairs) refuse();
  for (auto& [name, value] : *pairs) add(std::move(name), {std::move(value)});
}

void Form::add_parts(std::string_view boundary, const Spool& body, Files files) {
  if (boundary.empty() || boundary.size() > kLongestBoundary) refuse();
  const std::string mark = "\r\n--" + std::string(boundary);
  std::uint64_t offset = find_in(body, mark.substr(2), 0) + mark.size() - 2;
  for (std::size_t parts = 0;; ++parts) {
    const std::string head = read_all(body.source(offset, kLongestPartHeader));
    if (head.starts_with("--")) return;
    const std::size_t blank = head.find("\r\n\r\n");
    if (blank == kNowhere || parts == kMostFields) refuse();
    const std::uint64_t end = find_in(body, mark, offset + blank + 2);
    const std::uint64_t start = std::min<std::uint64_t>(offset + blank + 4, end);
    const std::string_view disposition = disposition_in(std::string_view(head).substr(0, blank));
    Field field{.filename = parameter_in(disposition, "filename"), .offset = start, .size = end - start};
    if (!field.filename || files == Files::load) field.value = load(body.source(field.offset, field.size));
    add(parameter_in(disposition, "name").value_or(""), std::move(field));
    offset = end + mark.size();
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

std::optional<std::string> Form::changed(const std::string& name) const {
  const std::string shown = std::string(kShownPrefix) + name;
  return (has(shown) ? text(name) != text(shown) : has(name)) ? std::optional(text(name)) : std::nullopt;
}

const Form::Field* Form::file(const std::string& name) const {
  return has(name) && !fields_.at(name).filename.value_or("").empty() ? &fields_.at(name) : nullptr;
}

}  // namespace liga::web
