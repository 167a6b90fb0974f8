#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace liga {

// A text file as UTF-8 with plain line feeds, however an editor saved it. Nothing if the bytes are not text.
std::optional<std::string> decode_text(std::string_view bytes);

// A file's name as UTF-8 with no control characters.
std::string decode_name(std::string_view bytes);

}  // namespace liga
