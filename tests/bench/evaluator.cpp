#include <benchmark/benchmark.h>

#include <numeric>

#include "holdem/hand_value.hpp"
#include "liga/core/shuffler.hpp"

namespace liga::games::holdem {
namespace {

// Random hands, too many for the processor to learn their branches.
void ranking_seven_cards(benchmark::State& state) {
  const KeyedShuffler shuffler(SecretKey::from_seed("ranking"));
  std::vector<std::array<Card, 7>> hands(200'000);
  int number = 0;
  for (auto& hand : hands) {
    std::array<std::uint8_t, kPackSize> pack{};
    std::iota(pack.begin(), pack.end(), 0);
    shuffler.shuffle(++number, pack, hand.size());
    for (std::size_t i = 0; i < hand.size(); ++i) hand[i] = Card{pack[i]};
  }
  while (state.KeepRunning()) {
    for (const auto& hand : hands) {
      CardSet cards = 0;
      for (const Card card : hand) cards |= set_of(card);
      benchmark::DoNotOptimize(value_of(cards));
    }
  }
  state.SetItemsProcessed(state.iterations() * std::ssize(hands));
}

BENCHMARK(ranking_seven_cards);

}  // namespace
}  // namespace liga::games::holdem
