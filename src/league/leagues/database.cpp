#include "liga/league/leagues/database.hpp"

#include "liga/games/judged/make_game.hpp"
#include "liga/store/blobs.hpp"
#include "liga/store/games.hpp"

namespace liga::league {

const games::Game& Database::game(const GameId& id) {
  if (id.version && games_.find_version(*id.version) == nullptr) {
    if (const auto stored = store::find_game(*this, *id.version)) {
      games_.add_version(games::judged::make_game(Program::unpack(store::get_blob(*this, stored->version)).files,
                                                  Program::unpack(store::get_blob(*this, stored->judge))));
    }
  }
  return games_.of(id);
}

}  // namespace liga::league
