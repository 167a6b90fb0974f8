#pragma once

#include <string>
#include <string_view>

// Liga's own running commentary, through spdlog to standard error. Each line is escaped, so it may quote anything.
// Safe on any thread.
namespace liga::log {

enum class Level { debug, info, warning };

// Until this is called, only warnings are shown. On a terminal each line first clears the progress bar's line.
void show_from(Level level);

// For a daemon: each line gets its time and level. With a path, lines go to that file, and a new one is started when it
// has `bytes`. Call before any other thread logs. Throws HostError.
void use_daemon_format(const std::string& path, std::size_t bytes, std::size_t old_files);

void debug(std::string_view line);
void info(std::string_view line);
void warning(std::string_view line);

}  // namespace liga::log
