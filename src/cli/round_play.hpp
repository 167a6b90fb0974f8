#pragma once

#include "options.hpp"

namespace liga::cli {

// Sees a round through with a progress bar, and gives it as it ended.
league::Series play_round(league::DataDirectory& data, Machine& machine, const league::Series& round);

}  // namespace liga::cli
