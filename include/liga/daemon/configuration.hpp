#pragma once

#include <string>

#include "liga/core/address.hpp"
#include "liga/core/files.hpp"
#include "liga/model/settings.hpp"

// The daemon's configuration: JSON with comments, as config/liga.jsonc explains it.
namespace liga::daemon {

const std::vector<Setting>& configuration_definitions();

// Every key, with defaults for what the file lacks. A file that is missing lacks everything.
// Throws UsageError with the file, the line and the cause.
Settings read_site_configuration(const fs::path& file);

// Checks a value as that does. Throws UsageError.
void set_configured(Settings& configuration, const std::string& key, const std::string& value);

// The commented example, with these values in it.
std::string configuration_text(const Settings& values);

}  // namespace liga::daemon
