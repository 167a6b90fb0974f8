#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "liga/model/record.hpp"
#include "liga/model/stored_match.hpp"
#include "liga/store/fixtures.hpp"
#include "liga/store/series.hpp"

namespace liga::store {

std::vector<ListedMatch> list_matches(Database& database, const MatchFilter& filter);

// In order of leg.
std::vector<MatchId> legs_of(Database& database, FixtureId fixture);

// Throws Damaged if its log does not unpack.
std::optional<StoredMatch> load_match(Database& database, MatchId id);

// Deletes the logs of up to `most` ladder and practice matches played before then, and says how many.
std::int64_t prune_logs(Database& database, SeriesId series, Time before, std::int64_t most);

}  // namespace liga::store
