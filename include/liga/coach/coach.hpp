#pragma once

#include <string_view>
#include <vector>

#include "liga/coach/leaks.hpp"
#include "liga/model/json.hpp"
#include "liga/referee/referee.hpp"

// Measures how far a Blef bot can be exploited, and advises its author. The results are plain values for any thread.
namespace liga::coach {

// The only game that the coach teaches.
constexpr std::string_view kGame = "blef";

// The typical bid and limit of one hand, in chips.
struct TypicalAmounts {
  double bid = 0;    // the mean
  double limit = 0;  // the median
};

// The coach's report on one bot. Exploitability, errors, costs and gains are in stakes a deal.
struct Assessment {
  StackDepth depth;
  int answers = 0;  // the number of answers for each hand
  bool varies = false;
  double exploitability = 0;
  double error = 0;  // half the width of a 95% interval, or 0 if the bot's answers never vary
  std::vector<Leak> leaks;
  std::vector<TypicalAmounts> own;     // the bot's amounts, in the order of hands_by_strength()
  std::vector<TypicalAmounts> master;  // master's amounts in the same order, averaged over similar hands
};

// Questions a bot in its sandbox, which blocks the referee's thread for a few seconds. `settings` holds the game's
// settings and the limits. Throws Refusal if the bot faults or is too slow, and passes on what the Referee throws.
Assessment assess(referee::Referee& referee, const games::Game& game, const Digest& program, const Settings& settings);

Json json_of(const Assessment& report);
Assessment assessment_from(const Json& value);

}  // namespace liga::coach
