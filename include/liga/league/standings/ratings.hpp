#pragma once

#include <map>
#include <memory>

#include "liga/league/standings/standings.hpp"
#include "liga/rating/strengths.hpp"

namespace liga::league {

// The strengths of the entrants in one table. Each entrant is rated on the games of its newest version there. The class
// is immutable, so any thread may read it.
class Ratings {
 public:
  Ratings() = default;
  // This takes most of a second for hundreds of entrants, so a daemon leaves it to a Rater.
  Ratings(Database& database, LeagueId league, const RankedTable& table);

  // An entrant that is not in the table is rated as one that has played no games.
  [[nodiscard]] rating::Rating of(EntrantId entrant) const;
  // Returns the probability that `first` is truly stronger than `second`.
  [[nodiscard]] double chance(EntrantId first, EntrantId second) const;

 private:
  std::map<EntrantId, std::size_t> places_;
  rating::Strengths strengths_;
};

// A ranked table and its ratings.
struct RatedTable : RankedTable {
  std::shared_ptr<const Ratings> ratings;
};

// Reads a table and computes its ratings from one snapshot of the database, on the caller's thread.
RatedTable rated_table(Database& database, const TableChoice& table);

}  // namespace liga::league
