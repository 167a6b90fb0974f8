#pragma once

#include <string_view>
#include <vector>

#include "liga/core/message.hpp"
#include "sources.hpp"

namespace liga::admission {

// Reads what a sanitizer wrote for the place in the pupil's own code and the cause.
std::vector<Message> read_crash_report(std::string_view report, const Sources& sources);

}  // namespace liga::admission
