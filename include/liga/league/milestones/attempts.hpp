#pragma once

#include <optional>
#include <vector>

#include "liga/league/leagues/leagues.hpp"
#include "liga/model/account.hpp"
#include "liga/model/comparison.hpp"
#include "liga/model/milestone.hpp"

// An attempt is a sequential test of one program against a milestone's bot, which the work loop plays. A program is
// tested once under one set of rules, whoever sends it and however often. A milestone that has been passed stays
// passed.
namespace liga::league {

// Queues the attempts of one entrant's current program, or of every entrant's, at the milestones that it has not
// passed.
void queue_attempts(Database& database, const Entrant& entrant);
void queue_attempts(Database& database, const League& league);
// Replaces the attempts that have never ended, after the league's rules have changed.
void restart_attempts(Database& database, const League& league);
// Judges every attempt at a milestone by its new need. One whose results no longer suffice plays on.
void evaluate_attempts_again(Database& database, MilestoneId milestone);

// Returns what the results so far make of an attempt: `playing`, or else `stronger` if it has passed.
Comparison::Status status_of_attempt(const Comparison& attempt, int legs);

// Where someone stands with one milestone.
struct MilestoneProgress {
  Milestone milestone;
  std::optional<Time> passed_at{};  // when the program that passed was first tested
  // These three are about the program that passed, or else about the current one.
  bool is_playing = false;
  std::int64_t fixtures = 0;
  double share = 0;
};

// These two return a row for each of milestones_in_play(). An account has passed what it passed alone and what its team
// has passed. From a team that it has left, it keeps what had been passed by then, if the team passed anything in its
// time. Nothing is kept from an entrant that is disqualified.
std::vector<MilestoneProgress> progress_of(Database& database, const Entrant& entrant);
std::vector<MilestoneProgress> progress_of(Database& database, LeagueId league, const Account& account);

// Returns the milestones that entrants meet, which are those whose bots have not been refused.
std::vector<Milestone> milestones_in_play(Database& database, LeagueId league);
// Counts the attempts that have no result yet.
std::int64_t attempts_open(Database& database, LeagueId league);

}  // namespace liga::league
