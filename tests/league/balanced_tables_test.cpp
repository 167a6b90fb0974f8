#include "formats/balanced_tables.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <map>
#include <set>

namespace liga::league {
namespace {

TEST(BalancedTables, EveryonePlaysEquallyAndMeetsTheOthersAboutEqually) {
  for (const auto& [entrants, seats] :
       {std::pair(3, 8), {8, 8}, {9, 8}, {16, 8}, {30, 8}, {57, 8}, {120, 8}, {5, 4}, {30, 4}, {20, 3}}) {
    std::map<std::int64_t, int> plays;
    std::map<std::pair<std::int64_t, std::int64_t>, int> meetings;
    for (const Places& table : balanced_tables(entrants, seats)) {
      ASSERT_EQ(std::set(table.begin(), table.end()).size(), std::min(entrants, seats));
      for (const std::int64_t place : table) {
        ++plays[place];
        for (const std::int64_t other : table) ++meetings[{place, other}];
      }
    }
    std::set<int> counts;
    for (std::int64_t place = 0; place < entrants; ++place) {
      EXPECT_EQ(plays[place], plays[0]);
      for (std::int64_t other = 0; other < place; ++other) counts.insert(meetings[{place, other}]);
    }
    EXPECT_LE(*counts.rbegin() - *counts.begin(), 2) << entrants << " at tables of " << seats;
  }
}

}  // namespace
}  // namespace liga::league
