#pragma once

#include <vector>

#include "liga/league/leagues/leagues.hpp"
#include "liga/model/submission.hpp"

// Takes a round from its start to its end. Nothing else draws a stage or finishes a round.
//
//   waiting   until every upload that was sent before its start has a verdict. Its first stage is then drawn.
//   playing   until every fixture of its newest stage is played or set aside. The next stage is then drawn, if the
//             format has one and nothing is set aside.
//   finished  otherwise. Retrying what was set aside makes it play again.
namespace liga::league {

// Enters a newly admitted submission in each waiting round that started after it was sent. Call it in a transaction.
void enter_in_waiting_rounds(Database& database, const Entrant& entrant, const Submission& submission);

// Moves each open round on as far as it can go, and gives those that moved, as they now are. It writes, in a
// transaction of its own or the caller's, only if there is one to move.
std::vector<Series> advance_rounds(Database& database);

}  // namespace liga::league
