#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// Percent-coding and the parts of URLs. This is the only code that uses Boost.URL. Any thread may call these functions,
// and no input makes them throw.
namespace liga::web {

// The decoded path and query of a request.
struct RequestTarget {
  std::vector<std::string> path;  // one element for each segment
  bool ends_in_slash = false;
  std::map<std::string, std::string> query;
};

// Fills `target` from the text of a request line. Returns false if the text is not a path with an optional query.
bool read_target(std::string_view text, RequestTarget& target);

// Decodes the names and values of a query or a form's body. Returns nothing if a % lacks its two hexadecimal digits.
using Pairs = std::vector<std::pair<std::string, std::string>>;
std::optional<Pairs> read_pairs(std::string_view text);

// Encodes one segment of a path, or one name or value of a query.
std::string percent_encode(std::string_view text);
// Makes an untrusted path and query safe to put in a header. Their separators and existing escapes are kept.
std::string percent_encode_link(std::string_view link);

// Returns the host and port of an absolute URL in lower case, such as "example.org:8443", or "" if `url` is not a URL.
std::string host_in(std::string_view url);
// Returns the encoded path of an absolute URL without its final slashes, such as "/liga", or "" if there is none.
std::string path_in(std::string_view url);

}  // namespace liga::web
