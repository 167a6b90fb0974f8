#pragma once

#include <functional>
#include <string>
#include <vector>

#include "liga/league/leagues/leagues.hpp"
#include "liga/model/stored_match.hpp"

namespace liga::league {

// Its rules are the game's settings alone. Throws Refusal if its log is damaged.
std::optional<StoredMatch> find_match(Database& database, MatchId id);

// Every match that passes the filter, a page at a time, so that memory stays flat.
void for_each_match(Database& database, MatchFilter filter, const std::function<void(const ListedMatch&)>& visit);

struct Verification {
  std::int64_t matches = 0;
  std::int64_t pruned = 0;              // these have no log left to check
  std::vector<std::string> mismatches;  // the first few, each a sentence
};

// Deals and judges again, and checks each key against its round's secret and that against its published hash.
Verification verify_match(Database& database, const StoredMatch& stored);
// Every match of every league, each round's fixtures against its draw, and each table against its matches. `progress`
// is told the count so far.
Verification verify_all(Database& database, const std::function<void(std::int64_t done, std::int64_t total)>& progress);

// One page of the matches that pass the filter.
std::vector<ListedMatch> list_matches(Database& database, const MatchFilter& filter);
// A fixture's matches, in order of leg.
std::vector<MatchId> legs_of(Database& database, FixtureId fixture);
// The league's fixtures that the host could not play, each with the reason.
std::vector<SetAside> fixtures_set_aside(Database& database, LeagueId league);

}  // namespace liga::league
