#pragma once

#include <string>

#include "liga/core/files.hpp"
#include "liga/model/settings.hpp"

// Reads and writes liga.jsonc, the daemon's configuration. It is JSON with comments, and config/liga.jsonc explains
// each key. Any thread may call these functions.
namespace liga::daemon {

const std::vector<Setting>& configuration_definitions();

// Returns every key, with the default for each that the file lacks. A missing file gives all the defaults. Throws
// UsageError, naming the file, the line and the cause.
Settings read_site_configuration(const fs::path& file);

// Sets a key whose value is text. Throws UsageError for a value that the file would not accept.
void set_configured(Settings& configuration, const std::string& key, const std::string& value);

// Returns the commented example file with these values in it.
std::string configuration_text(const Settings& values);

}  // namespace liga::daemon
