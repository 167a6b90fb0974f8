#pragma once

#include "arguments/options.hpp"

namespace liga::cli {

// Plays a round, or waits while another process plays it, and shows a progress bar. Returns the round as it then
// stands. Throws what daemon::run_until_done() throws.
Series play_round(DataDirectory& data, LocalMachine& machine, const Series& round);

inline constexpr Parameter kTopOption{"--top N", "cli.help.cup.top"};
inline constexpr Parameter kDoubleOption{"--double", "cli.help.cup.double"};
CupChoice chosen_cup(const Arguments& arguments);

}  // namespace liga::cli
