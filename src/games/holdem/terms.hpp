#pragma once

#include <chrono>
#include <vector>

#include "liga/model/settings.hpp"

namespace liga::games::holdem {

constexpr std::size_t kFullTable = 8;

using Chips = std::int64_t;

// Either the dealer of the 2015 contest with its quirks, or ordinary no-limit poker over the same protocol.
enum class Variant { contest, standard };

// What the places of a short table are worth. Those of a full table are worth 8 down to 1 either way.
enum class Scoring {
  spread,  // The first gets 8 and the last 1, with the others evenly between.
  top,     // The places are worth the same as the top places of a full table.
};

// The settings of a match.
struct Terms {
  Variant variant = Variant::standard;
  Scoring scoring = Scoring::spread;
  std::size_t seats = kFullTable;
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
