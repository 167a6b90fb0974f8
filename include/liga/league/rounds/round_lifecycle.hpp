#pragma once

#include <vector>

#include "liga/league/leagues/leagues.hpp"
#include "liga/model/submission.hpp"

// Takes a round from its start to its end. Nothing else draws a stage. The organiser's own decisions, such as
// cancelling, annulling and restoring a round, are in rounds.hpp.
//
//   waiting   until every upload that was sent before its start has a verdict, and for a cup until the
//             earlier rounds that count have ended. Its first stage is then drawn.
//   cancelled if too few entrants have a program by then.
//   playing   until every fixture of its newest stage is played or set aside. The next stage is then drawn, if the
//             format has one and nothing is set aside.
//   finished  otherwise. Retrying what was set aside makes it play again.
namespace liga::league {

// Returns whether `round` is a cup that is seeded by a season of which `other` is an earlier round.
bool must_end_before(const Series& other, const Series& round);
// Returns the number of the last round that a cup is still waiting for, if there is one.
std::optional<std::int64_t> awaited_round(Database& database, const Series& round);
// Returns the rounds that would have counted towards a cup's seeds, had none of their fixtures been set aside.
std::vector<Series> rounds_left_out_of_seeding(Database& database, const Series& round);

// Enters a newly admitted submission in each waiting round that started after it was sent. Call it in a transaction.
void enter_in_waiting_rounds(Database& database, const Entrant& entrant, const Submission& submission);

// Moves each open round to its next state if it is ready, and returns the rounds that moved. It takes the write lock
// only if there is a round to move.
std::vector<Series> advance_rounds(Database& database);

}  // namespace liga::league
