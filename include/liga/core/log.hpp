#pragma once

#include <string_view>

// Liga's own running commentary, through spdlog to standard error. Each line is escaped, so it may quote anything.
// Safe on any thread.
namespace liga::log {

enum class Level { debug, info, warning };

// Until this is called, only warnings are shown. On a terminal each line first clears the progress bar's line.
void show_from(Level level);

void debug(std::string_view line);
void info(std::string_view line);
void warning(std::string_view line);

}  // namespace liga::log
