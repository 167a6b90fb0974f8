#pragma once

#include <optional>
#include <vector>

#include "liga/model/stored_match.hpp"
#include "liga/store/series.hpp"

namespace liga::store {

std::vector<ListedMatch> list_matches(Database& database, const MatchFilter& filter);

// Returns a fixture's matches in order of leg.
std::vector<MatchId> legs_of(Database& database, FixtureId fixture);

// Returns a match with its log. Throws DamagedData if the log cannot be decompressed.
std::optional<StoredMatch> load_match(Database& database, MatchId id);

// Deletes the logs of up to `most` ladder or practice matches that were played before `before`. Returns how many.
std::int64_t prune_logs(Database& database, SeriesId series, Time before, std::int64_t most);

}  // namespace liga::store
