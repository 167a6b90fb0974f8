#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "liga/model/standing.hpp"

namespace liga::rating {

// One round that counts for the season.
struct RoundRows {
  SeriesId round{};
  std::vector<Standing> rows;  // one for each entrant that counts
  bool is_knock_out = false;   // the rows are then in the order in which they finished
};

// What each of the round's rows adds to the season. That is its own points, except in a knock-out. There a larger group
// plays more matches, so the totals are handed out again by place: the highest to the champion, and so on down.
std::vector<Points> season_points(const RoundRows& round);

// The sums of a season, not yet ranked.
struct Season {
  struct Entrant {
    Standing row;
    std::vector<SeriesId> rounds;  // those that add up to its row
  };

  std::map<EntrantId, Entrant> entrants;
  std::map<EntrantId, std::int64_t> outlasted;  // for rank()
};

// `rounds` go oldest first. `rule` is the league's setting "season": "all", "best:N" or "last:N".
Season season_of(const std::vector<RoundRows>& rounds, std::string_view rule);

}  // namespace liga::rating
