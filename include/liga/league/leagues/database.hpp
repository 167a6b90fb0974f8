#pragma once

#include "liga/games/catalogue.hpp"
#include "liga/model/history.hpp"
#include "liga/store/database.hpp"
#include "liga/store/leagues.hpp"
#include "liga/store/series.hpp"

namespace liga::league {

using store::Transaction;

// One connection to a data directory's database, with the games that its leagues may play. One thread at a time uses
// it. A DataDirectory owns it, and it borrows the games.
//
// Only `league` and `daemon` can include this header, because only they are built with `store`. To `web` and `cli` the
// type is an opaque handle, which they pass to the functions of this module.
class Database : public store::Database {
 public:
  // An empty path gives a database in memory. Throws what store::Database does.
  Database(const fs::path& file, const games::Catalogue& games) : store::Database(file), file_(file), games_(games) {}

  [[nodiscard]] const fs::path& file() const { return file_; }
  [[nodiscard]] const games::Catalogue& games() const { return games_; }
  // Loads a stored version into the catalogue when it is first needed. Throws UsageError if there is no such game.
  const games::Game& game(const GameId& id);

  std::optional<Actor> actor;  // see act_as()

 private:
  fs::path file_;
  const games::Catalogue& games_;
};

}  // namespace liga::league
