#include "arguments/game_choice.hpp"

#include <algorithm>

#include "liga/admission/game_builder.hpp"
#include "liga/core/text.hpp"
#include "liga/games/judged/make_game.hpp"
#include "liga/league/games/known_games.hpp"

namespace liga::cli {
namespace {

games::Game read_game_at(const Arguments& arguments, fs::path path) {
  if (path.filename() == games::judged::kManifestFile) path = path.has_parent_path() ? path.parent_path() : ".";
  // Packing a folder that is no game could take long, and would end in an error about its size.
  if (std::error_code ignored;
      fs::is_directory(path, ignored) && !fs::exists(path / games::judged::kManifestFile, ignored))
    throw UsageError(at_place(verbatim(path.string()), {"manifest.none"}));
  return admission::read_game(admission::Upload::from_disk(path), chosen_protection(arguments));
}

std::optional<games::Game> find_version(const Arguments& arguments, const GameId& id, const Digest& version) {
  if (const auto typed = arguments.text("--game")) {
    if (games::Game given = find_game(arguments, *typed); given.id() == id) return given;
  }
  DataDirectory data = open_data(arguments, DataDirectory::For::reading);
  if (std::ranges::count(league::versions_of_game(data.database(), id.name), id, &league::GameVersion::id) != 0)
    return league::game_of(data.database(), id);
  for (const games::Game& included : known_games().all()) {
    if (included.id() == id) return included;
  }
  const referee::ProgramCache programs;
  if (!programs.get(version)) return std::nullopt;
  return games::judged::make_game(programs.copy_of(version).files);
}

}  // namespace

games::Game find_game(const Arguments& arguments, const std::string& typed, Prefer prefer) {
  if (contains(typed, "/") || contains(typed, ".")) return read_game_at(arguments, typed);
  const std::vector<games::Game>& included = known_games().all();
  const auto namesake = std::ranges::find(included, typed, &games::Game::name);
  if (namesake != included.end() && !namesake->judged) return *namesake;

  std::error_code ignored;
  const bool is_folder = fs::exists(fs::path(typed) / games::judged::kManifestFile, ignored);
  if (is_folder && prefer == Prefer::folder) return read_game_at(arguments, typed);
  DataDirectory data = open_data(arguments, DataDirectory::For::reading);
  if (is_folder && league::versions_of_game(data.database(), typed).empty()) return read_game_at(arguments, typed);
  return league::game_named(data.database(), typed);
}

games::Game find_chosen_game(const Arguments& arguments, Prefer prefer) {
  return find_game(arguments, arguments.text("--game").value_or(known_games().default_game().name), prefer);
}

const games::Game& chosen_game(const Arguments& arguments, Prefer prefer) {
  return league::ready_to_play(known_games(), find_chosen_game(arguments, prefer), chosen_protection(arguments));
}

void load_logged_game(const Arguments& arguments, const GameId& id) {
  if (!id.version || known_games().find_version(*id.version) != nullptr) return;
  if (const auto game = find_version(arguments, id, *id.version))
    league::ready_to_play(known_games(), *game, chosen_protection(arguments));
}

}  // namespace liga::cli
