#pragma once

#include <optional>
#include <vector>

#include "liga/rating/lead.hpp"
#include "liga/rating/sequential.hpp"

namespace liga::rating {

// Measures whether one bot is better than another, from their records in order. Its memory does not grow with the
// number of records. One thread at a time may use it, and it has no failures of its own.
class HeadToHead {
 public:
  // What the first bot gains over the second.
  struct Gains {
    RunningMean share;  // the share of the matches, in percent
    RunningMean score;  // the score in each fixture
  };

  // With no `opponents` the two play each other at a table of two. Otherwise the records come in pairs: the first bot
  // against each opponent in turn, then the second on the same key. Each is measured against all the other seats.
  HeadToHead(int legs, std::size_t opponents, std::optional<SequentialTest> test);

  void add(const FixtureRecord& record);

  [[nodiscard]] std::int64_t fixtures() const { return fixtures_; }
  [[nodiscard]] const Histogram& tally() const { return tally_; }
  [[nodiscard]] Lead lead() const { return lead_of(tally_, games()); }
  [[nodiscard]] const Gains& gains() const { return gains_; }
  [[nodiscard]] const Gains& gains_against(std::size_t opponent) const { return gains_against_[opponent]; }

  [[nodiscard]] const std::optional<SequentialTest>& test() const { return test_; }
  [[nodiscard]] const TestState& finding() const { return finding_; }
  [[nodiscard]] double evidence() const { return finding_.evidence; }
  [[nodiscard]] std::optional<Hypothesis> accepted() const { return SequentialTest::accepted(evidence()); }

 private:
  void observe(std::int64_t bin, double share, double score);
  [[nodiscard]] std::int64_t games() const { return gains_against_.empty() ? legs_ : 2 * legs_; }

  std::int64_t legs_;
  std::optional<SequentialTest> test_;
  std::vector<Gains> gains_against_;
  Gains gains_;
  Histogram tally_;
  std::optional<std::pair<std::int64_t, double>> first_of_pair_;
  std::int64_t fixtures_ = 0;
  std::size_t observations_ = 0;
  TestState finding_;
};

}  // namespace liga::rating
