#pragma once

#include <optional>
#include <vector>

#include "liga/model/record.hpp"
#include "liga/model/series.hpp"
#include "liga/model/totals.hpp"

namespace liga {

// A match as lists show it.
struct ListedMatch {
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

struct StoredMatch {
  ListedMatch listed;
  Match match;
  bool pruned = false;  // it then has no deals and no standard error
};

}  // namespace liga
