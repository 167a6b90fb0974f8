#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "liga/core/error.hpp"

// Converts text to UTF-8 with iconv. Any thread may call these functions.
namespace liga {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";  // as UTF-8 writes it

constexpr std::string_view kUtf8 = "UTF-8";

// This error says that bytes are not text in their stated encoding. The caller adds the remedy that suits its user.
class DecodingError : public Refusal {
 public:
  DecodingError(std::string_view encoding, std::int64_t bad_line);

  std::int64_t line;  // counted from 1
};

// Converts `bytes` from `encoding`, which is any name that iconv knows, to UTF-8. The result has no byte-order mark,
// and each of its lines ends in a plain line feed. Throws DecodingError for bytes that the encoding does not have or
// for a zero character, and UsageError for an encoding that is unknown.
std::string decode(std::string_view bytes, std::string_view encoding = kUtf8);

// Decodes a file that has to be UTF-8, such as a configuration. Throws UsageError with `name`, the line and the remedy.
std::string decode_file(std::string_view bytes, const std::string& name);

}  // namespace liga
