#include "http/target.hpp"

#include <boost/url/parse.hpp>
#include <boost/url/url_view.hpp>
#include <fmt/core.h>

#include <charconv>

#include "liga/core/text.hpp"

namespace liga::web {

namespace {

std::string escaped_but(std::string_view text, std::string_view kept) {
  std::string out;
  for (const char byte : text) {
    const auto value = static_cast<unsigned char>(byte);
    const bool plain = (value < 128 && std::isalnum(value) != 0) || contains(kept, {&byte, 1});
    out += plain ? std::string(1, byte) : fmt::format("%{:02X}", value);
  }
  return out;
}

}  // namespace

std::string escaped(std::string_view text) { return escaped_but(text, "-._~"); }

std::string escaped_link(std::string_view link) { return escaped_but(link, "-._~%/?&=:@!$'()*+,;"); }

std::string unescaped(std::string_view text) {
  std::string out;
  for (; !text.empty(); text.remove_prefix(1)) {
    unsigned char value = 0;
    const bool is_escape =
        text.size() >= 3 && text[0] == '%' && std::from_chars(&text[1], &text[1] + 2, value, 16).ptr == &text[1] + 2;
    out += is_escape ? static_cast<char>(value) : text[0];
    if (is_escape) text.remove_prefix(2);
  }
  return out;
}

std::string host_in(std::string_view url) {
  const auto parsed = boost::urls::parse_uri(url);
  return parsed ? ascii_lower(std::string(parsed->encoded_host_and_port())) : "";
}

bool read_target(std::string_view target, Request& request) {
  // curl sends a file's name as it was typed.
  const std::string encoded = escaped_link(target);
  const auto url = boost::urls::parse_origin_form(encoded);
  if (!url) return false;
  for (const std::string& segment : url->segments()) request.path.push_back(segment);
  request.ends_in_slash = !request.path.empty() && request.path.back().empty();
  if (request.ends_in_slash) request.path.pop_back();
  for (const auto& parameter : url->params()) request.query[parameter.key] = parameter.value;
  return true;
}

}  // namespace liga::web
