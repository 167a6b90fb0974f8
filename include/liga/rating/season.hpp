#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "liga/model/standing.hpp"

// Adds rounds up to a season. These are plain values and pure functions that any thread may use.
namespace liga::rating {

// One round that counts for the season.
struct RoundRows {
  SeriesId round{};
  std::vector<Standing> rows;    // one for each entrant that counts
  bool is_knock_out = false;     // a knock-out's rows are in the order in which the entrants finished
  std::vector<Points> earned{};  // if there are any, these stand for the rows' own points in the season
};

// Gives the points that each row adds to the season. Outside a knock-out they are the row's own. In a knock-out a
// larger group plays more matches, so the totals are handed out again by place, with the highest to the champion.
std::vector<Points> season_points(const RoundRows& round);

// The sums of a season, not yet ranked.
struct Season {
  struct Entrant {
    Standing row;
    std::vector<SeriesId> rounds;  // the rounds that add up to the row
  };

  std::map<EntrantId, Entrant> entrants;
  std::map<EntrantId, std::int64_t> outlasted;  // the tie-break that rank() takes
};

// Adds up `rounds`, which come oldest first. `rule` is the league's setting "season": "all", "best:N" or "last:N".
Season season_of(const std::vector<RoundRows>& rounds, std::string_view rule);

}  // namespace liga::rating
