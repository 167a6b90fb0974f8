#pragma once

#include "options.hpp"

namespace liga::cli {

// Sees a round through with a progress bar, and gives it as it ended.
Series play_round(league::DataDirectory& data, LocalMachine& machine, const Series& round);

}  // namespace liga::cli
