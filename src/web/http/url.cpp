#include "http/url.hpp"

#include <boost/url/encode.hpp>
#include <boost/url/parse.hpp>
#include <boost/url/parse_query.hpp>
#include <boost/url/rfc/pchars.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>
#include <boost/url/url_view.hpp>

#include "liga/core/text.hpp"

namespace liga::web {
namespace {

namespace urls = boost::urls;

Pairs decoded(const urls::params_encoded_view& parameters) {
  urls::encoding_opts as_forms_do;
  as_forms_do.space_as_plus = true;
  Pairs pairs;
  for (const auto& parameter : parameters) {
    if (parameter.key.empty() && !parameter.has_value) continue;
    pairs.emplace_back(parameter.key.decode(as_forms_do), parameter.value.decode(as_forms_do));
  }
  return pairs;
}

// Encodes what a path may not contain, apart from `separators`. Boost.URL always encodes a percent sign, so the signs
// of the text's own escapes are put back.
std::string encode_keeping(std::string_view text, const char* separators) {
  return replace_all(urls::encode(text, urls::pchars + urls::grammar::lut_chars(separators)), "%25", "%");
}

// An organiser types the public URL as a browser shows it, which may be with spaces or letters outside ASCII.
std::string encode_url(std::string_view url) { return encode_keeping(url, "/?#[]"); }

}  // namespace

std::string percent_encode(std::string_view text) { return urls::encode(text, urls::unreserved_chars); }

std::string percent_encode_link(std::string_view link) { return encode_keeping(link, "/?"); }

std::string host_in(std::string_view url) {
  const std::string encoded = encode_url(url);
  const auto parsed = urls::parse_uri(encoded);
  return parsed ? ascii_lower(std::string(parsed->encoded_host_and_port())) : "";
}

std::string path_in(std::string_view url) {
  const std::string encoded = encode_url(url);
  const auto parsed = urls::parse_uri(encoded);
  const std::string path = parsed ? std::string(parsed->encoded_path()) : "";
  return path.substr(0, path.find_last_not_of('/') + 1);
}

std::optional<Pairs> read_pairs(std::string_view text) {
  const std::string encoded = percent_encode_link(text);
  const auto parameters = urls::parse_query(encoded);
  return parameters ? std::optional(decoded(*parameters)) : std::nullopt;
}

bool read_target(std::string_view text, RequestTarget& target) {
  // curl does not encode a file's name in the query, so it is encoded here before it is parsed.
  const std::string encoded = percent_encode_link(text);
  const auto url = urls::parse_origin_form(encoded);
  if (!url) return false;
  for (const std::string& segment : url->segments()) target.path.push_back(segment);
  target.ends_in_slash = !target.path.empty() && target.path.back().empty();
  if (target.ends_in_slash) target.path.pop_back();
  for (auto& [name, value] : decoded(url->encoded_params())) target.query[name] = std::move(value);
  return true;
}

}  // namespace liga::web
