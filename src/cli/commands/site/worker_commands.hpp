#pragma once

#include "arguments/options.hpp"
#include "liga/daemon/running.hpp"

// The part of the command line that deals with workers on other machines. If Liga was built without NATS, whatever
// needs a NATS server throws Refusal.
namespace liga::cli {

// Adds --nats and the options for its credentials to `command`.
void add_nats_options(Command& command);

// Returns a function that makes the daemon's fixture player. The player has as many local slots as `machine`, which it
// borrows, and also uses workers if a NATS server is configured. Relative paths start from the folder `data`.
daemon::PlayerMaker fixture_player_maker(const Settings& configuration, const fs::path& data,
                                         const LocalMachine& machine);

// Returns this machine's name, or "localhost" if it has none.
std::string host_name();

}  // namespace liga::cli
