#include "liga/rating/head_to_head.hpp"

#include <algorithm>
#include <cmath>

namespace liga::rating {
namespace {

// Sums the first bot's score above the mean of the table over the legs. At a table of two, that is what it won.
double net_score(const FixtureRecord& record) {
  double net = 0;
  for (const Match& match : record)
    net += match.result.difference(0).value() / static_cast<double>(match.result.bots.size());
  return net;
}

}  // namespace

HeadToHead::HeadToHead(int legs, std::size_t opponents, std::optional<SequentialTest> test)
    : legs_(legs), test_(test), gains_against_(opponents), tally_(2 * games() + 1) {}

void HeadToHead::add(const FixtureRecord& record) {
  ++fixtures_;
  const std::size_t rivals = record.front().result.bots.size() - 1;
  const std::int64_t halves = halves_of_first(record);
  const double percent_a_half = 50.0 / static_cast<double>(legs_) / static_cast<double>(rivals);
  if (gains_against_.empty()) return observe(halves, static_cast<double>(halves) * percent_a_half, net_score(record));
  if (!first_of_pair_) {
    first_of_pair_.emplace(halves, net_score(record));
    return;
  }
  const auto [first_halves, first_net] = *first_of_pair_;
  first_of_pair_.reset();
  const auto gained = static_cast<double>(first_halves - halves);
  observe(std::llround(gained / static_cast<double>(rivals)) + games(), gained * percent_a_half,
          first_net - net_score(record));
}

void HeadToHead::observe(std::int64_t bin, double share, double score) {
  ++tally_[bin];
  const std::size_t cycle = std::max<std::size_t>(gains_against_.size(), 1);
  for (Gains* gains : {&gains_, gains_against_.empty() ? nullptr : &gains_against_[observations_ % cycle]}) {
    if (gains == nullptr) continue;
    gains->share.add(share);
    gains->score.add(score);
  }
  // The test is applied only when every opponent has been met equally often.
  if (++observations_ % cycle != 0 || !test_) return;
  finding_ = test_->state_after(tally_, games());
}

}  // namespace liga::rating
