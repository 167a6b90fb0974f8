#include "liga/rating/table.hpp"

#include <gtest/gtest.h>

#include <map>

namespace liga::rating {
namespace {

std::string ranked(std::vector<Standing> rows, std::map<std::int64_t, Points> between) {
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i].entrant = static_cast<EntrantId>(i);
  rank(rows, [&](const std::vector<EntrantId>& level) {
    std::vector<Points> points;
    points.reserve(level.size());
    for (const EntrantId entrant : level) points.push_back(between[number_of(entrant)]);
    return points;
  });
  std::string text;
  for (const Standing& row : rows) text += std::to_string(row.rank) + row.name + " ";
  return text;
}

TEST(Table, PointsThenPointsBetweenThenDifference) {
  EXPECT_EQ(ranked({{.name = "a", .points = 4, .difference = 900},
                    {.name = "b", .points = 4, .difference = -50},
                    {.name = "c", .points = 4, .difference = 950},
                    {.name = "d", .points = 5, .difference = -999}},
                   {{1, 4}}),
            "1d 2b 3c 4a ");
}

TEST(Table, ThoseStillLevelShareARank) {
  EXPECT_EQ(ranked({{.name = "B", .points = 2}, {.name = "c"}, {.name = "a", .points = 2}}, {}), "1a 1B 3c ");
}

}  // namespace
}  // namespace liga::rating
