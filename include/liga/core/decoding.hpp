#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "liga/core/error.hpp"

namespace liga {

constexpr std::string_view kUtf8 = "UTF-8";

// Some bytes are not text in the encoding that they were said to have. The caller adds the remedy that suits its user.
class DecodingError : public Refusal {
 public:
  DecodingError(std::string_view encoding, std::int64_t bad_line);

  std::int64_t line;  // from 1
};

// Converts `bytes` from `encoding`, which is any name that iconv knows, to UTF-8. The result has no byte-order mark,
// and each of its lines ends in a plain line feed. Throws DecodingError for bytes that the encoding does not have or
// for a zero character, and UsageError for an encoding that is unknown.
std::string decode(std::string_view bytes, std::string_view encoding = kUtf8);

// The same for a file that has to be UTF-8, such as a configuration. Throws UsageError with the file's name, the line
// and the remedy.
std::string decode_file(std::string_view bytes, const std::string& name);

}  // namespace liga
