#include "http/target.hpp"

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

}  // namespace

std::string escaped(std::string_view text) { return urls::encode(text, urls::unreserved_chars); }

std::string escaped_link(std::string_view link) {
  // Boost.URL always escapes a percent sign, so those of the link are put back.
  return replace_all(urls::encode(link, urls::pchars + urls::grammar::lut_chars("/?")), "%25", "%");
}

std::string host_in(std::string_view url) {
  const auto parsed = urls::parse_uri(url);
  return parsed ? ascii_lower(std::string(parsed->encoded_host_and_port())) : "";
}

std::optional<Pairs> read_pairs(std::string_view text) {
  const std::string encoded = escaped_link(text);
  const auto parameters = urls::parse_query(encoded);
  return parameters ? std::optional(decoded(*parameters)) : std::nullopt;
}

bool read_target(std::string_view target, Request& request) {
  // curl sends a file's name as it was typed.
  const std::string encoded = escaped_link(target);
  const auto url = urls::parse_origin_form(encoded);
  if (!url) return false;
  for (const std::string& segment : url->segments()) request.path.push_back(segment);
  request.ends_in_slash = !request.path.empty() && request.path.back().empty();
  if (request.ends_in_slash) request.path.pop_back();
  for (auto& [name, value] : decoded(url->encoded_params())) request.query[name] = std::move(value);
  return true;
}

}  // namespace liga::web
