#pragma once

#include <optional>
#include <string>
#include <vector>

#include "liga/games/rules.hpp"
#include "liga/model/record.hpp"

namespace liga::games {

// A match played again: the cards from its key, the answers from its log.
struct Replay {
  std::string deals;
  MatchOutcome outcome;
  std::vector<std::string> input;  // by seat: every byte that it was sent
  // The log's answers do not make a whole match. `deals` then ends where they fail.
  std::optional<std::string> problem;
  Seats forfeited{};
};

// Throws Error if the match does not fit its game's table. The functions below check this first.
void expect_fit(const Rules& rules, const Match& match);

Replay replay(const Rules& rules, const Match& match);
// Every byte that one of the match's bots was sent. If it has several seats and none is given, in the one that faulted,
// or else its first. Throws UsageError for a seat that is not its own.
std::string input_of(const Rules& rules, const Match& match, std::size_t bot, std::optional<std::size_t> seat = {});

// Where a match differs from its replay.
struct Mismatch {
  int deal = 0;  // 0 for the result
  std::string what;
};

// "deal 17: the log has ..."
std::string describe(const Mismatch& difference);

// The first difference between a match and its replay. The second form compares the lines of a log file, which say
// more than the compact form keeps.
std::optional<Mismatch> verify(const Rules& rules, const Match& match);
std::optional<Mismatch> verify(const Rules& rules, const Match& match, const std::vector<std::string>& deal_lines);

}  // namespace liga::games
