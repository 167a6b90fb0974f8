#pragma once

#include "liga/league/submissions.hpp"
#include "formats/pairing.hpp"

// How a round goes from waiting to playing. Call these inside a transaction.
namespace liga::league {

// Enters a newly admitted submission in each waiting round that started after it was sent.
void enter_in_waiting_rounds(Database& database, const Entrant& entrant, const Submission& submission);

// Fixes the places and pairings of each waiting round that has no more verdicts to wait for.
void freeze_ready_rounds(Database& database);
// Whether that would do anything. It only reads.
bool any_round_is_ready(Database& database);

}  // namespace liga::league
