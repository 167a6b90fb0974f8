#include "target.hpp"

#include <boost/url/parse.hpp>
#include <boost/url/url_view.hpp>
#include <fmt/core.h>

#include "liga/core/text.hpp"

namespace liga::web {

bool read_target(std::string_view target, Request& request) {
  // curl sends a file's name as it was typed.
  std::string encoded;
  for (const char byte : target) {
    const auto value = static_cast<unsigned char>(byte);
    encoded +=
        value > 126 || contains("\"<>[\\]^`{|}", {&byte, 1}) ? fmt::format("%{:02X}", value) : std::string(1, byte);
  }
  const auto url = boost::urls::parse_origin_form(encoded);
  if (!url) return false;
  for (const std::string& segment : url->segments()) request.path.push_back(segment);
  if (!request.path.empty() && request.path.back().empty()) request.path.pop_back();
  for (const auto& parameter : url->params()) request.query[parameter.key] = parameter.value;
  return true;
}

}  // namespace liga::web
