#pragma once

#include <string>

#include "liga/core/bytes.hpp"
#include "liga/core/content.hpp"
#include "liga/core/files.hpp"
#include "liga/games/game.hpp"

namespace liga::admission {

// For an upload, and for a built program.
constexpr std::uint64_t kLargestUpload = 64 * kMiB;

// A file as a contestant sent it.
struct Upload {
  std::string filename;
  Content content;
  bool too_large = false;  // it was then not read

  // `bot` is a path, or house:NAME. Throws UsageError if there is no such file or house bot.
  static Upload named(const std::string& bot, const games::Game& game);
  static Upload of(const games::HouseBot& bot);
};

}  // namespace liga::admission
