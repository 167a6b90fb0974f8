#include "http/form.hpp"

#include <algorithm>
#include <charconv>

#include "http/target.hpp"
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

// The offset of the first `mark` at or after `from`. A form that lacks it was cut short.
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
