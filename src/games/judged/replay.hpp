#pragma once

#include "liga/games/replay.hpp"

// These do for a game with a judge what liga/games/replay.hpp promises of every game.
namespace liga::games::judged {

// Gives the stored replies to a new state. Its judge is the one that `start_judge` starts or, if that is empty, the
// stored lines of the judge.
Replay replay_transcript(const Game& game, const Match& match, const StartJudge& start_judge);

std::map<int, DealExchanges> exchanges_in_transcript(const Game& game, const Match& match, DealRange range);

}  // namespace liga::games::judged
