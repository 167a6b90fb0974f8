#pragma once

#include "liga/model/json.hpp"

namespace liga::games::judged {

// Returns the data for web/board.mustache from a frame that has "board", or null if that is not a list of rows. A board
// that is too large to draw has only the field "as_text".
Json board_picture(const Json& frame);

}  // namespace liga::games::judged
