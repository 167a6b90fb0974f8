#pragma once

#include "arguments/options.hpp"

namespace liga::cli {

// Plays a round, or waits while another process plays it, and shows a progress bar. Returns the round as it then
// stands. Throws what daemon::run_until_done() throws.
Series play_round(DataDirectory& data, LocalMachine& machine, const Series& round);

}  // namespace liga::cli
