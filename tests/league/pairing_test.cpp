#include "formats/pairing.hpp"

#include <gtest/gtest.h>

namespace liga::league {
namespace {

TEST(Pairing, EveryPairMeetsOnceInEachPass) {
  for (std::int64_t entrants = 2; entrants <= 31; ++entrants) {
    const std::int64_t pairs = pair_count(Pairing::all, entrants);
    for (std::int64_t pass = 0; pass < 2; ++pass) {
      std::set<std::array<std::int64_t, 2>> met;
      for (std::int64_t number = 1; number <= pairs; ++number) {
        const auto places = places_in(Pairing::all, entrants, pass * pairs + number);
        ASSERT_TRUE(0 <= places[0] && places[0] < places[1] && places[1] < entrants);
        met.insert(places);
      }
      EXPECT_EQ(std::ssize(met), entrants * (entrants - 1) / 2);
    }
  }
}

TEST(Swiss, PairsNeighboursAndGivesTheLastABye) {
  EXPECT_EQ(swiss_order(5, {}), (std::vector<std::size_t>{0, 1, 2, 3, 4}));
}

TEST(Swiss, MendsWhatGreedWouldStrand) {
  EXPECT_EQ(swiss_order(4, {.met = {{2, 3}, {0, 3}}}), (std::vector<std::size_t>{0, 2, 1, 3}));
  EXPECT_EQ(swiss_order(4, {.met = {{2, 3}, {0, 3}, {1, 3}}}), std::nullopt);
}

}  // namespace
}  // namespace liga::league
