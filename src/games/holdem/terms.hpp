#pragma once

#include <chrono>
#include <vector>

#include "liga/model/settings.hpp"

namespace liga::games::holdem {

using Chips = std::int64_t;

// The dealer of the 2015 contest with its quirks, or ordinary no-limit poker on the same wire.
enum class Variant { contest, standard };

// The settings of a match.
struct Terms {
  Variant variant = Variant::contest;
  std::size_t seats = 8;
  int deals = 600;
  Chips small_blind = 20;
  Chips bankroll = 4000;
  Chips buy_in = 2000;
  std::chrono::milliseconds move{500};
  std::chrono::milliseconds ponder{1000};
  std::chrono::milliseconds registration{30000};
  int strikes = 10;

  static std::vector<Setting> definitions();
  // Throws UsageError for settings that do not go together.
  static Terms from(const Settings& settings);

  [[nodiscard]] Chips big_blind() const { return 2 * small_blind; }
};

}  // namespace liga::games::holdem
