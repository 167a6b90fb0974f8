#include "liga/referee/user_command.hpp"

#include <unistd.h>

#include <map>
#include <mutex>

namespace liga::referee {
namespace {

// The command's language is not known, so it gets as much as the slowest and largest of the usual runtimes.
constexpr std::chrono::milliseconds kCommandAllowance{1000};
constexpr std::int64_t kCommandExtraMemoryMib = 128;

struct RegisteredCommands {
  std::mutex mutex;
  std::map<Bytes32, std::pair<std::string, games::BotMode>> by_digest;
};

RegisteredCommands& registered_commands() {
  static RegisteredCommands all;
  return all;
}

}  // namespace

Digest register_command(const std::string& command, const games::BotMode& mode) {
  const Digest digest = Digest::of("command " + mode.text() + '\n' + command);
  const std::lock_guard lock(registered_commands().mutex);
  registered_commands().by_digest[digest.bytes] = {command, mode};
  return digest;
}

std::optional<Launch> launch_of_command(const Digest& digest, const Limits& limits) {
  auto& [mutex, by_digest] = registered_commands();
  const std::lock_guard lock(mutex);
  const auto found = by_digest.find(digest.bytes);
  if (found == by_digest.end()) return std::nullopt;
  Launch launch{.job = {.command = {"/bin/sh", "-c", found->second.first},
                        .files = fs::current_path(),
                        .start = sandbox::Job::Start::in_files,
                        .is_trusted = true},
                .allowance = kCommandAllowance,
                .memory_mib = limits.memory_mib,
                .mode = found->second.second};
  launch.job.resources.memory = (limits.memory_mib + kCommandExtraMemoryMib) * kMiB;
  for (char** entry = environ; *entry != nullptr; ++entry) launch.job.environment.emplace_back(*entry);
  return launch;
}

}  // namespace liga::referee
