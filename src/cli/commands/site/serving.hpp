#pragma once

#include <functional>

#include "arguments/options.hpp"
#include "liga/core/address.hpp"
#include "liga/daemon/configuration.hpp"

// The parts that `liga serve`, `liga init` and `liga demo` share. Only the main thread calls these.
namespace liga::cli {

// Returns the address to type into a browser.
std::string site_url(const Settings& configuration, Address address);

// Serves the site and runs the work loop until a signal asks the process to stop. `ready` is called with the site's
// address once the site is listening. Throws if the site cannot start.
void run_daemon(DataDirectory& data, const Settings& configuration, const LocalMachine& machine,
                const std::function<void(const Address&)>& ready);

}  // namespace liga::cli
