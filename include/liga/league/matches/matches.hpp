#pragma once

#include <functional>
#include <string>
#include <vector>

#include "liga/games/judge_program.hpp"
#include "liga/league/leagues/leagues.hpp"
#include "liga/model/stored_match.hpp"

namespace liga::league {

// Returns a match with its log. Its `rules` hold only the game's settings. Throws Refusal if the log is damaged.
std::optional<StoredMatch> find_match(Database& database, MatchId id);

// Returns one page of the matches that pass the filter.
std::vector<ListedMatch> list_matches(Database& database, const MatchFilter& filter);

// Visits every match that passes the filter, reading a page at a time so that memory stays flat. Throws Interrupted.
void for_each_match(Database& database, MatchFilter filter, const std::function<void(const ListedMatch&)>& visit);

// Returns a fixture's matches in order of leg.
std::vector<MatchId> legs_of(Database& database, FixtureId fixture);
// Returns the league's fixtures that the host could not play, each with the reason.
std::vector<SetAside> fixtures_set_aside(Database& database, LeagueId league);

struct Verification {
  std::int64_t matches = 0;
  std::int64_t pruned = 0;          // matches that have no log left to check
  std::vector<Message> mismatches;  // the first few
};

// Deals and judges a match again. It also checks the key against the round's secret, and the secret against its hash.
Verification verify_match(Database& database, const games::judged::StartJudge& start_judge, const StoredMatch& stored);
// Checks every match of every league, each round's fixtures against its draw, and each table against its matches.
Verification verify_all(Database& database, const games::judged::StartJudge& start_judge,
                        const std::function<void(std::int64_t done, std::int64_t total)>& progress);

}  // namespace liga::league
