#pragma once

#include <string>

#include "liga/admission/game_check.hpp"
#include "liga/league/setup/game_changes.hpp"
#include "liga/model/judge_failure.hpp"

// What the terminal says of games with a judge.
namespace liga::cli {

// Describes a judge's failure with its standard error and the end of its input.
std::string failure_in_words(const JudgeFailure& failure);
// Prints that to standard error. A long input is saved in this user's cache, and its path is given.
void report_judge_failure(const JudgeFailure& failure);
// Does the same for the failure that a league keeps, if it keeps one.
void report_judge_failure(league::Database& database, LeagueId league);

// Describes one finding of a game's check, under a word that says how it went.
std::string finding_in_words(const admission::GameFinding& finding);

// Throws UsageError unless the game's judge writes an export of each match.
void expect_export(const games::Game& game);

// Says what adding a game has done to the leagues that play it.
std::string moves_in_words(const league::AddedGame& added);

}  // namespace liga::cli
