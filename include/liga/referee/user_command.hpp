#pragma once

#include <optional>
#include <string>

#include "liga/core/hash.hpp"
#include "liga/model/limits.hpp"
#include "liga/referee/match/launch.hpp"

// Lets a command that the user has typed play as a bot, outside the sandbox. Such a bot exists only in this process's
// memory, so no stored or fetched program can ever be one. Any thread may call these functions.
namespace liga::referee {

// Returns the digest under which a shell's command line can be put in a fixture.
Digest register_command(const std::string& command, const games::BotMode& mode = {});

// Returns nothing unless `digest` is that of a command. It runs in this process's folder and environment.
std::optional<Launch> launch_of_command(const Digest& digest, const Limits& limits);

}  // namespace liga::referee
