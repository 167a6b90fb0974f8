#pragma once

#include <string>
#include <string_view>

// Liga's diagnostic log, which spdlog writes to standard error. Any thread may log. Each line is escaped, so it may
// quote anything.
namespace liga::log {

enum class Severity { debug, info, warning };

// Until this is called, only warnings are shown. On a terminal each line first clears the progress bar's line.
void set_level(Severity level);

// Starts each line with its time and level. With a path, lines go to that file, which is rotated when it reaches
// `bytes`. Call this before any other thread logs. Throws HostError if the file cannot be opened.
void use_daemon_format(const std::string& path, std::size_t bytes, std::size_t old_files);

void debug(std::string_view line);
void info(std::string_view line);
void warning(std::string_view line);

}  // namespace liga::log
