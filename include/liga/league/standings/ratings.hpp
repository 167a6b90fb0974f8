#pragma once

#include <map>
#include <memory>

#include "liga/league/standings/standings.hpp"
#include "liga/rating/strengths.hpp"

namespace liga::league {

// The results behind a table, in the form that ratings are fitted to. The first players are the table's rows, and the
// rest are house bots and older versions.
struct TableOutcomes {
  std::size_t players = 0;
  std::vector<rating::OutcomeGroup> groups{};
};
TableOutcomes outcomes_of(Database& database, LeagueId league, const RankedTable& table);
rating::Strengths fit_strengths(const RankedTable& table, const TableOutcomes& outcomes);

// The strengths of the entrants in one table. Each entrant is rated on the games of its newest version there. The class
// is immutable, so any thread may read it.
class Ratings {
 public:
  Ratings() = default;
  // This takes most of a second for hundreds of entrants, so a daemon leaves it to a Rater.
  Ratings(Database& database, LeagueId league, const RankedTable& table);
  // `strengths` has a rating for each of the table's rows.
  Ratings(const RankedTable& table, rating::Strengths strengths);

  // An entrant that is not in the table is rated as one that has played no games.
  [[nodiscard]] rating::Rating of(EntrantId entrant) const;
  // Returns the probability that `first` is truly stronger than `second`.
  [[nodiscard]] double chance(EntrantId first, EntrantId second) const;
  [[nodiscard]] bool has_large_cycles() const { return strengths_.cycles >= rating::kLargeCycles; }

 private:
  std::map<EntrantId, std::size_t> places_;
  rating::Strengths strengths_;
};

// A ranked table and its ratings.
struct RatedTable : RankedTable {
  std::shared_ptr<const Ratings> ratings;
};

// Joins the two, and sorts a table that is ranked by rating. Those who have not played come last.
RatedTable with_ratings(RankedTable table, std::shared_ptr<const Ratings> ratings);
// Adds a warning to those of the unrated table if the results go round in circles.
std::vector<Message> notices_of(const RatedTable& table);

// Reads a table and computes its ratings from one snapshot of the database, on the caller's thread.
RatedTable rated_table(Database& database, const StandingsId& table);

// Returns the places that a rating leaves possible, such as "2nd to 4th".
std::string rank_range(const rating::Rating& rating, Locale locale);

}  // namespace liga::league
