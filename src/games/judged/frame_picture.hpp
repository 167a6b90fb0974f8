#pragma once

#include <string>
#include <vector>

#include "judged/transcript.hpp"

namespace liga::games::judged {

// Returns the data for web/frame.mustache, which draws a judge's frame as docs/judges.md describes. A frame of any
// other shape is shown as JSON, so nothing here fails. `names` has a name for each entrant.
Json frame_picture(const Json& frame, const Rotation& rotation, const std::vector<std::string>& names, Locale locale);

}  // namespace liga::games::judged
