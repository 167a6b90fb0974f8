#include <gmock/gmock.h>

#include <set>

#include "formats/format.hpp"

namespace liga::league {
namespace {

SeatedEntrant entrant(std::int64_t number) { return {EntrantId{number}, SubmissionId{number}}; }

std::vector<SeatedEntrant> field_of(std::int64_t count) {
  std::vector<SeatedEntrant> field;
  field.reserve(count);
  for (std::int64_t number = 0; number < count; ++number) field.push_back(entrant(number));
  return field;
}

// "01 23 (4)": the tables, and then the byes.
std::string text_of(const Stage& stage) {
  std::string text;
  for (const std::vector<SeatedEntrant>& table : stage.tables) {
    if (!text.empty()) text += ' ';
    for (const SeatedEntrant& seat : table) text += std::to_string(number_of(seat.entrant));
  }
  for (const SeatedEntrant& seat : stage.byes) text += " (" + std::to_string(number_of(seat.entrant)) + ")";
  return text;
}

// One earlier round for each of these pairs, the oldest first.
std::string swiss_after(std::int64_t count, const std::vector<std::pair<int, int>>& met) {
  std::vector<Stage> earlier;
  earlier.reserve(met.size());
  for (const auto& [first, second] : met) earlier.push_back({.tables = {{entrant(first), entrant(second)}}});
  return text_of(swiss().draw({field_of(count), 2, [&] { return earlier; }}));
}

TEST(AllPlayAll, EveryPairHasOneTable) {
  for (std::int64_t count = 2; count <= 31; ++count) {
    const Stage stage = all_play_all().draw({field_of(count), 2});
    std::set<std::pair<EntrantId, EntrantId>> met;
    for (const std::vector<SeatedEntrant>& table : stage.tables) {
      ASSERT_LT(table.at(0).entrant, table.at(1).entrant);
      met.emplace(table[0].entrant, table[1].entrant);
    }
    EXPECT_EQ(std::ssize(met), count * (count - 1) / 2);
    EXPECT_EQ(met.size(), stage.tables.size());
  }
}

TEST(Swiss, PairsNeighboursAndGivesTheLastABye) { EXPECT_EQ(swiss_after(5, {}), "01 23 (4)"); }

TEST(Swiss, AvoidsARematchThatPairingFromTheTopWouldForce) { EXPECT_EQ(swiss_after(4, {{2, 3}, {0, 3}}), "02 13"); }

TEST(Swiss, ForgetsTheOldestRoundWhenNoPairingIsLeft) { EXPECT_EQ(swiss_after(4, {{0, 3}, {2, 3}, {1, 3}}), "03 12"); }

TEST(KnockOut, HalvesDownToAFinalTable) {
  const auto sizes = [](std::int64_t entrants, std::int64_t seats) {
    std::vector<std::int64_t> all;
    for (; entrants > 0; entrants = knock_out().advancing(entrants, seats)) all.push_back(entrants);
    return all;
  };
  EXPECT_THAT(sizes(8, 8), testing::ElementsAre(8));
  EXPECT_THAT(sizes(30, 8), testing::ElementsAre(30, 16, 8));
  EXPECT_THAT(sizes(17, 8), testing::ElementsAre(17, 12, 8));
  EXPECT_THAT(sizes(4, 3), testing::ElementsAre(4, 2));
  EXPECT_EQ(text_of(knock_out().draw({field_of(9), 8})), "03478 1256");
}

}  // namespace
}  // namespace liga::league
