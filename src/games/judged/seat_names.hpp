#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "judged/transcript.hpp"
#include "liga/core/text.hpp"

namespace liga::games::judged {

// A judge does not know who sits where, so it writes "{seat0}" where a name belongs. This puts in the names, of which
// `names` has one for each entrant. It makes one pass, so a name that looks like a placeholder stays as it is.
inline std::string with_seat_names(std::string_view text, const Rotation& rotation,
                                   const std::vector<std::string>& names) {
  constexpr std::string_view kStart = "{seat";
  constexpr std::size_t kLongestRest = 3;
  std::string named;
  for (std::size_t at = 0; (at = text.find(kStart)) != std::string_view::npos;) {
    named += text.substr(0, at);
    text.remove_prefix(at + kStart.size());
    const std::size_t end = text.substr(0, kLongestRest).find('}');
    const std::int64_t seat = end == std::string_view::npos ? -1 : parse_integer(text.substr(0, end)).value_or(-1);
    const bool is_seat = seat >= 0 && seat < static_cast<std::int64_t>(rotation.seats);
    named += is_seat ? names[rotation.entrant_at(seat)] : std::string(kStart);
    if (is_seat) text.remove_prefix(end + 1);
  }
  return named += text;
}

}  // namespace liga::games::judged
