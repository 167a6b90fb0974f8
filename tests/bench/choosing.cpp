// Simulates ladders that choose their fixtures, against ones that play all pairs, and prints the figures as JSON.
#include <nlohmann/json.hpp>

#include <iostream>

#include "rating/simulated_field.hpp"

namespace {

using liga::rating::ChoiceGoal;
using liga::rating::SimulatedField;

constexpr std::size_t kEntrants = 100;
constexpr int kRepeat = 5;
// The chooser's constants were settled on other fields than these.
constexpr int kFirstSeed = 10'000;
constexpr std::int64_t kAllPairs = kEntrants * (kEntrants - 1) / 2 * kRepeat;
// With this margin the ladder never rests, so it plays exactly as many fixtures as it is given.
constexpr ChoiceGoal kNeverResting{.repeat = kRepeat, .margin = 1};

nlohmann::json mean_over(int fields, double cycles, const auto& play) {
  SimulatedField::Accuracy mean;
  double fixtures = 0;
  for (int seed = 0; seed < fields; ++seed) {
    SimulatedField field(kEntrants, kFirstSeed + seed, cycles);
    play(field);
    const SimulatedField::Accuracy one = field.accuracy();
    mean = {mean.place_error + one.place_error / fields, mean.right_champion + one.right_champion / fields,
            mean.coverage + one.coverage / fields};
    fixtures += static_cast<double>(field.fixtures()) / fields;
  }
  return {{"place_error", mean.place_error},
          {"right_champion", mean.right_champion},
          {"coverage", mean.coverage},
          {"fixtures", fixtures}};
}

// Adds newcomers one at a time to a ladder at rest, and stops each after 40 fixtures of its own.
nlohmann::json newcomers_to(std::size_t entrants) {
  constexpr int kNewcomers = 40;
  const ChoiceGoal goal{.repeat = kRepeat};
  SimulatedField rested(entrants, 0);
  rested.play_chosen(goal, 1'000'000, static_cast<std::int64_t>(10 * entrants));
  double within = 0;
  double margin = 0;
  for (int seed = 0; seed < kNewcomers; ++seed) {
    SimulatedField field = rested;
    field.add_player(seed);
    for (std::int64_t before = -1; field.fixtures_of(entrants) < 40 && field.fixtures() > before;) {
      before = field.fixtures();
      field.play_chosen(goal, before + 4, 4);
    }
    const liga::rating::Rating rating = field.state().strengths.ratings.back();
    within += std::abs(rating.elo - field.truth().back().elo) <= 100 ? 1.0 / kNewcomers : 0;
    margin += rating.error / kNewcomers;
  }
  return {{"within", within}, {"margin", margin}, {"fixtures", rested.fixtures()}};
}

}  // namespace

int main() try {
  const auto all_pairs = [](SimulatedField& field) { field.play_all_pairs(kRepeat); };
  const auto share_of = [](std::int64_t percent, std::int64_t batch) {
    return [=](SimulatedField& field) { field.play_chosen(kNeverResting, kAllPairs * percent / 100, batch); };
  };
  const auto to_rest = [](SimulatedField& field) { field.play_chosen({.repeat = kRepeat}, kAllPairs, 500); };
  std::cout << nlohmann::json{
      {"all_pairs", mean_over(400, 0, all_pairs)},
      {"tenth", mean_over(400, 0, share_of(10, 50))},
      {"six_tenths", mean_over(400, 0, share_of(60, 300))},
      {"at_rest", mean_over(20, 0, to_rest)},
      {"circling", mean_over(20, 200, to_rest)},
      {"newcomers", {{"50", newcomers_to(50)}, {"100", newcomers_to(100)}, {"300", newcomers_to(300)}}}};
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
