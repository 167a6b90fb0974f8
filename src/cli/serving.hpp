#pragma once

#include <functional>

#include "liga/daemon/configuration.hpp"
#include "options.hpp"

namespace liga::cli {

// With the flags that stand for its keys applied.
Settings with_flags(const Arguments& arguments, Settings configuration);
std::string host_name();

// What to type into a browser.
std::string url_of(const Settings& configuration, Address address);

// Serves the site and does the work until a signal comes. `ready` is told the address once it listens.
void run_daemon(league::DataDirectory& data, const Settings& configuration, const LocalMachine& wanted,
                const std::function<void(const Address&)>& ready);

}  // namespace liga::cli
