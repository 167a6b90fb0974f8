#include "liga/core/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/rotating_file_sink.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <unistd.h>

#include "liga/core/error.hpp"
#include "liga/core/unicode.hpp"

namespace liga::log {
namespace {

spdlog::logger& logger() {
  static spdlog::logger instance = [] {
    spdlog::logger made("liga", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    made.set_pattern(::isatty(STDERR_FILENO) != 0 ? "\r\x1b[K%n: %v" : "%n: %v");
    made.set_level(spdlog::level::warn);
    return made;
  }();
  return instance;
}

void write(spdlog::level::level_enum level, std::string_view line) {
  if (logger().should_log(level)) logger().log(level, printable(line));
}

}  // namespace

void set_level(Severity level) {
  logger().set_level(level == Severity::debug  ? spdlog::level::debug
                     : level == Severity::info ? spdlog::level::info
                                               : spdlog::level::warn);
}

void use_daemon_format(const std::string& path, std::size_t bytes, std::size_t old_files) {
  try {
    if (!path.empty())
      logger().sinks() = {std::make_shared<spdlog::sinks::rotating_file_sink_mt>(path, bytes, old_files)};
  } catch (const spdlog::spdlog_ex& error) {
    throw HostError(error.what());
  }
  logger().set_pattern("%Y-%m-%d %H:%M:%S.%e %l: %v");
  logger().flush_on(spdlog::level::debug);
}

void debug(std::string_view line) { write(spdlog::level::debug, line); }
void info(std::string_view line) { write(spdlog::level::info, line); }
void warning(std::string_view line) { write(spdlog::level::warn, line); }

}  // namespace liga::log
