#pragma once

#include "liga/model/draft.hpp"
#include "liga/model/json.hpp"
#include "requests/call.hpp"

namespace liga::web {

// Returns the data of the template "editor", which is the form that sends a program. The editor opens with the reader's
// draft of the same origin as `start`, if there is one, and otherwise with `start`.
Json editor_data(const Call& call, const League& league, Draft start);

}  // namespace liga::web
