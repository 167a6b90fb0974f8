#include "liga/rating/table.hpp"

#include <gtest/gtest.h>

#include <map>

#include "liga/rating/fixture_totals.hpp"
#include "liga/rating/season.hpp"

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

TEST(Table, ALadderDoesNotFavourWhoHasPlayedMore) {
  std::vector<Standing> rows = {{.entrant = EntrantId{1}, .name = "early", .matches = 32, .wins = 15, .points = 30},
                                {.entrant = EntrantId{2}, .name = "unbeaten", .matches = 4, .wins = 4, .points = 8}};
  rank_by_average(rows, [](const std::vector<EntrantId>& level) { return std::vector<Points>(level.size()); });
  EXPECT_EQ(rows[0].name, "unbeaten");
}

TEST(Season, FollowsAKnockOutWhoseGroupsDifferInSize) {
  const auto row = [](int id, Points points) { return Standing{.entrant = EntrantId{id}, .points = points}; };
  const Season season = season_of({{SeriesId{1}, {row(1, 40), row(2, 52), row(3, 21), row(4, 21)}, true}}, "all");
  EXPECT_EQ(season.entrants.at(EntrantId{1}).row.points, 52);
  EXPECT_EQ(season.entrants.at(EntrantId{2}).row.points, 40);
  EXPECT_GT(season.outlasted.at(EntrantId{3}), season.outlasted.at(EntrantId{4}));
}

// The points of one leg's seats when one of them is left out.
std::vector<Points> without(std::size_t left_out, const std::vector<Points>& points) {
  FixtureResults results{std::vector<SeatedEntrant>(points.size()), {{}}};
  for (const Points each : points) results.legs[0].placings.push_back({.points = each});
  std::vector<Points> kept;
  for (const EntrantTotals& each : totals_of(results, SeatSet().set().reset(left_out), TableSize::larger).entrants)
    kept.push_back(each.row.points);
  return kept;
}

TEST(Counting, SeatsTakeThePointsOfThePlacesThatTheyMoveUpTo) {
  EXPECT_EQ(without(0, {8, 7, 6, 5}), (std::vector<Points>{8, 7, 6}));
  EXPECT_EQ(without(3, {8, 7, 6, 5}), (std::vector<Points>{8, 7, 6}));
  EXPECT_EQ(without(0, {8, 6.5, 6.5, 5}), (std::vector<Points>{7.5, 7.5, 6}));
  EXPECT_EQ(without(0, {5, 5, 2, 0}), (std::vector<Points>{6, 4, 2}));
  EXPECT_EQ(without(1, {3, 3, 3, 3}), (std::vector<Points>{3, 3, 3}));
}

}  // namespace
}  // namespace liga::rating
