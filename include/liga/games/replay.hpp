#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "liga/games/exchange.hpp"
#include "liga/games/game.hpp"
#include "liga/games/judge_program.hpp"

// Plays a recorded match again, under the match's own settings. Any thread may call these functions. They throw
// DamagedData if the match's deals are not in the game's stored form.
namespace liga::games {

// A match that was played again, with the cards from its key and the answers from its log.
struct Replay {
  std::string deals;
  MatchOutcome outcome;
  std::vector<std::string> input;  // Every byte that each seat was sent.
  // Why the log's answers do not make a whole match, if they do not. `deals` then ends where they fail.
  std::optional<Message> problem;
  Seats forfeited{};
};

// Throws Error if the match's bots, seats or leg do not fit the game's table. The functions below check this first.
void expect_fit(const Game& game, const Match& match);

// In these functions, a game's judge is run only if `start_judge` is given. Otherwise its stored lines are believed.
Replay replay(const Game& game, const Match& match, const judged::StartJudge& start_judge = {});
// Returns every byte that a bot was sent in one seat. The default is the bot's seat that faulted, or else its first.
// Throws UsageError if `seat` is another bot's, and Error if the match cannot be played again.
std::string input_of(const Game& game, const Match& match, std::size_t bot, std::optional<std::size_t> seat = {});

// For a game with restarts, returns the input of the last turn in which the bot was asked. It is written in `format` as
// for a new run, without whatever the bot had saved for itself. input_of() calls this with the first format.
std::string last_input_of(const Game& game, const Match& match, std::size_t bot, std::string_view format);

// Returns the exchanges of each deal in the range that was begun, by the deal's number. They end where the log fails,
// if it does.
std::map<int, DealExchanges> exchanges_in(const Game& game, const Match& match, DealRange range);

// A difference between a match and its replay.
struct Mismatch {
  int deal = 0;  // 0 means that the difference is in the result.
  Message what;
};

// Returns a message such as "deal 17: the log has ...".
Message describe(const Mismatch& difference);

// Returns the first difference between a match and its replay. The second form compares the lines of a log file, which
// say more than the stored form does.
std::optional<Mismatch> verify(const Game& game, const Match& match, const judged::StartJudge& start_judge = {});
std::optional<Mismatch> verify(const Game& game, const Match& match, const std::vector<std::string>& deal_lines,
                               const judged::StartJudge& start_judge = {});

}  // namespace liga::games
