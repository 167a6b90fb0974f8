#include "liga/games/built_in/built_in_games.hpp"

#include "blef/blef.hpp"
#include "bridge/bridge.hpp"
#include "holdem/holdem.hpp"
#include "liga/games/judged/make_game.hpp"
#include "septica/septica.hpp"

namespace liga::games {

std::vector<Game> built_in_games() {
  std::vector<Game> games = {blef::game(), holdem::game(), septica::game(), bridge::game()};
  for (const Resource& file : resources()) {
    const fs::path path = file.path;
    if (path.filename() == judged::kManifestFile && path.parent_path().parent_path() == "games")
      games.push_back(judged::make_game(resource_folder(path.parent_path())));
  }
  return games;
}

std::vector<File> resource_folder(const std::string& folder) {
  std::vector<File> files;
  for (const Resource& file : resources()) {
    if (file.path.starts_with(folder + '/'))
      files.push_back({std::string(file.path.substr(folder.size() + 1)), file.content});
  }
  return files;
}

}  // namespace liga::games
