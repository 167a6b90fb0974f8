// The pure parts of a deal, each on its own.

#include <benchmark/benchmark.h>

#include "blef/log_format.hpp"
#include "blef/stored_deals.hpp"
#include "liga/games/blef/protocol.hpp"

namespace liga::games::blef {
namespace {

constexpr int kDeals = 1000;
const Terms kLevel{.chips = {10000}, .stake = {1}, .stake_step = {0}};

std::vector<Deal> sample() {
  const KeyedShuffler shuffler(SecretKey::from_seed("bench"));
  std::vector<Deal> deals;
  for (int n = 1; n <= kDeals; ++n) {
    Deal& deal = deals.emplace_back(Deal{deal_hands(shuffler, n, 1),
                                         {Reply{{1 + n % 3}, {n % 5}}, Reply{{1 + n % 4}, {n % 7}}},
                                         {kLevel.time, kLevel.time}});
    deal.ending = decide(deal.hands, deal.replies, {kLevel.chips, kLevel.chips});
  }
  return deals;
}

std::string stored_form_of(const std::vector<Deal>& deals) {
  DealWriter writer(kLevel);
  for (const Deal& deal : deals) writer.add(deal);
  return writer.take();
}

// Reports `work`, which handles kDeals deals, as time for each deal.
void for_each_deal(benchmark::State& state, const auto& work) {
  while (state.KeepRunningBatch(kDeals)) work();
}

void dealing(benchmark::State& state) {
  const KeyedShuffler shuffler(SecretKey::from_seed("bench"));
  for_each_deal(state, [&] {
    for (int n = 1; n <= kDeals; ++n) benchmark::DoNotOptimize(deal_hands(shuffler, n, 1));
  });
}

void judging(benchmark::State& state) {
  const std::vector<Deal> deals = sample();
  for_each_deal(state, [&] {
    for (const Deal& deal : deals)
      benchmark::DoNotOptimize(decide(deal.hands, deal.replies, {kLevel.chips, kLevel.chips}));
  });
}

void parsing_two_replies(benchmark::State& state) {
  Reply reply;
  for_each_deal(state, [&] {
    for (int n = 0; n < 2 * kDeals; ++n) benchmark::DoNotOptimize(read_reply("15 100", {5}, reply));
  });
}

void encoding_compactly(benchmark::State& state) {
  const std::vector<Deal> deals = sample();
  for_each_deal(state, [&] { benchmark::DoNotOptimize(stored_form_of(deals)); });
}

void encoding_as_json(benchmark::State& state) {
  const std::string stored = stored_form_of(sample());
  for_each_deal(state, [&] {
    BlefLogFormat(kLevel).write_deals(stored, [](std::string_view lines) { benchmark::DoNotOptimize(lines); });
  });
}

BENCHMARK(dealing);
BENCHMARK(judging);
BENCHMARK(parsing_two_replies);
BENCHMARK(encoding_compactly);
BENCHMARK(encoding_as_json);

}  // namespace
}  // namespace liga::games::blef
