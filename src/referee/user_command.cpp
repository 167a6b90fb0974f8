#include "liga/referee/user_command.hpp"

#include <unistd.h>

#include "digest_registry.hpp"

namespace liga::referee {
namespace {

// The command's language is not known, so it gets as much as the slowest and largest of the usual runtimes.
constexpr std::chrono::milliseconds kCommandAllowance{1000};
constexpr std::int64_t kCommandExtraMemoryMib = 128;

struct UserCommand {
  std::string line;
  games::BotMode mode;
};

DigestRegistry<UserCommand>& registered_commands() {
  static DigestRegistry<UserCommand> all;
  return all;
}

}  // namespace

Digest register_command(const std::string& command, const games::BotMode& mode) {
  return registered_commands().add("command " + mode.text() + '\n' + command, {command, mode});
}

std::optional<Launch> launch_of_command(const Digest& digest, const Limits& limits) {
  const std::optional<UserCommand> command = registered_commands().find(digest);
  if (!command) return std::nullopt;
  Launch launch{.job = {.command = {"/bin/sh", "-c", command->line},
                        .files = fs::current_path(),
                        .start = sandbox::Job::Start::in_files,
                        .is_trusted = true},
                .allowance = kCommandAllowance,
                .memory_mib = limits.memory_mib,
                .mode = command->mode};
  launch.job.resources.memory = (limits.memory_mib + kCommandExtraMemoryMib) * kMiB;
  for (char** entry = environ; *entry != nullptr; ++entry) launch.job.environment.emplace_back(*entry);
  return launch;
}

}  // namespace liga::referee
