#pragma once

#include <vector>

#include "liga/core/error.hpp"
#include "liga/core/files.hpp"
#include "liga/model/program.hpp"

namespace liga::cli {

// Writes a game's files into a new or empty folder. Throws Refusal, and writes nothing, if anything else is there.
inline void write_game_folder(const fs::path& folder, const std::vector<File>& files) {
  std::error_code ignored;
  if (fs::exists(folder, ignored) && !(fs::is_directory(folder, ignored) && fs::is_empty(folder, ignored)))
    throw Refusal(Message{"cli.game.folder_taken", {{"path", folder.string()}}});
  for (const File& file : files) {
    make_folders((folder / file.path).parent_path());
    write_file(folder / file.path, file.content.read());
  }
}

}  // namespace liga::cli
