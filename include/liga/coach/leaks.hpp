#pragma once

#include <string>
#include <vector>

#include "liga/coach/strategy.hpp"
#include "liga/core/message.hpp"

// A bot's costly habits, and the advice for each. These are plain values that any thread may use.
namespace liga::coach {

// The two numbers for a bot to print, in whole stakes, so that they hold at every stake.
struct Tip {
  int bid = 1;
  int raise = 0;
  int one_in = 1;  // the bot prints them one time in this many, and otherwise answers as before

  [[nodiscard]] std::string text(Locale locale = Locale::en) const;
  bool operator==(const Tip&) const = default;
};

// A costly habit with one kind of hand, and what to do in its place.
struct Leak {
  std::string kind;   // gives_up, follows, bids_high, bids_low, never_bluffs, same_bids or same_limits
  std::string hands;  // such as "high_pair"
  double share = 1;   // the share of answers as bad as `now`, or for never_bluffs the share that should be bluffs
  int now = 0;        // the bid or the limit that `kind` is about, in chips
  int better = 0;     // that bid or limit once the tip is taken
  double cost = 0;    // this habit's share of the exploitability
  Tip tip{};
  double gain = 0;  // how much lower the exploitability is with all the tips than with all but this one

  [[nodiscard]] std::string habit(StackDepth depth, Locale locale = Locale::en) const;
  // Describes the habit, and then gives the tip.
  [[nodiscard]] std::string text(StackDepth depth, Locale locale = Locale::en) const;
};

// A costly habit that has no tip yet. Its `better` is master's amount.
struct Diagnosis {
  Leak leak;
  WeightedReply usual;  // the bot's median bid and median limit with these hands
};

// Finds the habits in which `strategy` differs from master's, the costliest first. Their costs are shares of the amount
// by which `exploitability` exceeds master's.
std::vector<Diagnosis> find_leaks(const Strategy& strategy, StackDepth depth, double exploitability);

}  // namespace liga::coach
