#pragma once

#include <functional>
#include <memory>

#include "options.hpp"

namespace liga::cli {

// The commands' dealings with other machines. Liga may have been built without them, and then refuses --nats.

std::vector<Parameter> with_nats_options(std::vector<Parameter> parameters);

// Makes what plays a daemon's fixtures: slots like the machine's, which it borrows, and workers if a server is
// configured.
daemon::PlayerMaker player_for(const Settings& configuration, const fs::path& data, const LocalMachine& machine);

}  // namespace liga::cli
