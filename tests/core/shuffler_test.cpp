#include "liga/core/shuffler.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

namespace liga {
namespace {

TEST(Shuffler, KeepsThePackWholeThroughSeveralBlocks) {
  std::array<std::uint8_t, 200> pack{};
  std::iota(pack.begin(), pack.end(), 0);
  const auto sorted = pack;
  KeyedShuffler(SecretKey::from_seed("a")).shuffle(1, pack, pack.size());
  EXPECT_NE(pack, sorted);
  std::ranges::sort(pack);
  EXPECT_EQ(pack, sorted);
}

// 52 does not divide 256, so without rejection the first 48 cards would come up a quarter more often than the rest.
TEST(Shuffler, FavoursNoCard) {
  constexpr int kDeals = 26000;
  std::array<double, 52> on_top{};
  const KeyedShuffler shuffler(SecretKey::from_seed("b"));
  for (int deal = 1; deal <= kDeals; ++deal) {
    std::array<std::uint8_t, 52> pack{};
    std::iota(pack.begin(), pack.end(), 0);
    shuffler.shuffle(deal, pack, 1);
    ++on_top[pack[0]];
  }
  double chi_squared = 0;
  for (const double count : on_top) chi_squared += (count - 500) * (count - 500) / 500;
  EXPECT_LT(chi_squared, 88) << "the 99.9th percentile for 51 degrees of freedom";
}

TEST(Key, DiffersByFixtureAndFromItsCommitment) {
  const SecretKey secret = SecretKey::from_seed("c");
  EXPECT_NE(secret.for_fixture(1), secret.for_fixture(2));
  EXPECT_NE(secret.commitment().hex(), secret.hex());
  EXPECT_NE(SecretKey::random(), SecretKey::random());
}

}  // namespace
}  // namespace liga
