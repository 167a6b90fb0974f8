#include "targets.hpp"

#include <gtest/gtest.h>

namespace liga::fuzz {
namespace {

// Otherwise the fuzzer would never get past a parser's first check.
TEST(FuzzTargets, EachAcceptsItsSeeds) {
  for (const auto& [name, target] : all_targets()) {
    EXPECT_FALSE(target.seeds.empty()) << name;
    for (const std::string& seed : target.seeds) EXPECT_NO_THROW(target.run(seed)) << name << ": " << seed;
  }
}

}  // namespace
}  // namespace liga::fuzz
