#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "liga/model/record.hpp"
#include "liga/store/fixtures.hpp"
#include "liga/store/series.hpp"

namespace liga::store {

// A match as lists show it.
struct Listed {
  MatchId id{};
  FixtureId fixture{};
  SeriesId series{};
  Series::Kind kind = Series::Kind::round;
  std::optional<std::int64_t> round;
  Time played_at;
  Result result;
  std::vector<Seating> seats;
};

struct MatchFilter {
  enum class Order { oldest_first, newest_first };

  LeagueId league{};
  std::optional<SeriesId> series;
  std::optional<EntrantId> entrant;
  bool only_faults = false;  // with an entrant, its own
  Order order = Order::oldest_first;
  std::optional<MatchId> after;  // in that order
  std::int64_t most = 1000;
  // These narrow an entrant's matches: to those against one other, of one submission, or counted in these series.
  std::optional<EntrantId> opponent{};
  std::optional<SubmissionId> submission{};
  std::optional<std::vector<SeriesId>> counted_in{};
};

std::vector<Listed> list_matches(Database& database, const MatchFilter& filter);

// In order of leg.
std::vector<MatchId> legs_of(Database& database, FixtureId fixture);

struct StoredMatch {
  Listed listed;
  Match match;
  bool pruned = false;  // it then has no deals and no standard error
};

// Throws Damaged if its log does not unpack.
std::optional<StoredMatch> load_match(Database& database, MatchId id);

// Deletes the logs of up to `most` ladder and practice matches played before then, and says how many.
std::int64_t prune_logs(Database& database, SeriesId series, Time before, std::int64_t most);

}  // namespace liga::store
