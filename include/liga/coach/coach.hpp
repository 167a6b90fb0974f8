#pragma once

#include <string>
#include <vector>

#include "liga/coach/strategy.hpp"
#include "liga/model/json.hpp"
#include "liga/referee/referee.hpp"

namespace liga::coach {

// The only game that it teaches.
constexpr std::string_view kGame = "blef";

// The two numbers for a bot to print, in whole stakes, so that they hold at every stake.
struct Tip {
  int bid = 1;
  int raise = 0;
  int one_in = 1;  // how rarely to print them; above 1, the bot answers as it otherwise would the rest of the time

  [[nodiscard]] std::string text(Locale locale = Locale::en) const;
  bool operator==(const Tip&) const = default;
};

// A costly habit with one kind of hand, and what to do in its place.
struct Leak {
  std::string kind;   // gives_up, follows, bids_high, bids_low, never_bluffs, same_bids or same_limits
  std::string hands;  // such as "high_pair"
  double share = 1;   // of those hands' answers that are as bad as `now`; for never_bluffs, that should be bluffs
  int now = 0;        // the bid or the limit that `kind` is about, in chips
  int better = 0;     // the same under the tip
  double cost = 0;    // its share of the exploitability
  Tip tip{};
  double gain = 0;  // how much less the bot can be beaten by with all the tips than with all but this one

  [[nodiscard]] std::string habit(Depth depth, Locale locale = Locale::en) const;
  // The habit, then the tip.
  [[nodiscard]] std::string text(Depth depth, Locale locale = Locale::en) const;
};

// The middle of what a hand does, in chips.
struct Habit {
  double bid = 0;    // the mean
  double limit = 0;  // the median
};

// Figures are in stakes a deal.
struct Assessment {
  Depth depth;
  int answers = 0;  // for each hand
  bool varies = false;
  double exploitability = 0;
  double error = 0;  // half the width of a 95% interval; 0 unless it varies
  std::vector<Leak> leaks;
  std::vector<Habit> own;     // in the order of hands_by_strength(), as is the next
  std::vector<Habit> master;  // smoothed over like hands
};

// Questions a bot in its sandbox for a few seconds. `settings` are the game's and the limits.
// Throws Refusal if the bot faults or is too slow, and what a Referee throws.
Assessment assess(referee::Referee& referee, const games::Game& game, const Digest& program, const Settings& settings);

Json json_of(const Assessment& report);
Assessment report_from(const Json& value);

}  // namespace liga::coach
