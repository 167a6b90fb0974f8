#pragma once

#include <string>

#include "liga/core/bytes.hpp"
#include "liga/core/content.hpp"
#include "liga/core/files.hpp"
#include "liga/games/game.hpp"
#include "liga/referee/bot_parameters.hpp"

namespace liga::admission {

// This limits the size of an upload, and of the program that is built from it.
constexpr std::uint64_t kLargestUpload = 64 * kMiB;

// The prefix of a bot that is a command for the shell.
constexpr std::string_view kCommandPrefix = "cmd:";

// Holds a file as a contestant sent it. It is a plain value whose copies share the content.
struct Upload {
  std::string filename;
  Content content;
  bool too_large = false;            // if set, the file was not read and `content` is empty
  std::string entry{};               // the path of the file to start in an archive, if that is known
  std::string command{};             // the user's own command, in place of a file; it is never stored
  referee::Parameters parameters{};  // these are never stored either

  // `bot` is a file, a folder, house:NAME or cmd:COMMAND. Throws UsageError if there is no such bot, and HostError if
  // reading fails.
  static Upload named(const std::string& bot, const games::Game& game);
  // `path` is a file or a folder. Throws as named() does.
  static Upload from_disk(const std::string& path);
  // One file is taken as it is. Several are packed in an archive that is named after `name`.
  static Upload of(const std::string& name, const std::vector<File>& files);
  static Upload of(const games::HouseBot& bot) { return of(bot.name, bot.files); }
};

// Returns whether a file or folder is one that systems and tools leave behind, such as .DS_Store or .git.
bool is_ignored(const fs::path& path);

}  // namespace liga::admission
