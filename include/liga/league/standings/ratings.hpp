#pragma once

#include <map>
#include <memory>
#include <vector>

#include "liga/league/standings/standings.hpp"
#include "liga/rating/strengths.hpp"

namespace liga::league {

// How strong the entrants of one table are. Each is rated on the games of its newest version there.
// It is immutable, so any thread may read it.
class Ratings {
 public:
  Ratings() = default;
  // Takes most of a second for hundreds of entrants, so a daemon leaves it to a Rater.
  Ratings(Database& database, LeagueId league, const Table& table);

  // An entrant that is not in the table is taken as one that has no games.
  [[nodiscard]] rating::Rating of(EntrantId entrant) const;
  // That the first is truly the stronger.
  [[nodiscard]] double chance(EntrantId first, EntrantId second) const;

 private:
  std::map<EntrantId, std::size_t> places_;
  rating::Strengths strengths_;
};

// A ranked table and its ratings.
struct RatedTable : Table {
  std::shared_ptr<const Ratings> ratings;
};

// Both of one moment, worked out on this thread.
RatedTable rated_table(Database& database, const TableChoice& table);

}  // namespace liga::league
