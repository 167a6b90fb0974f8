#pragma once

#include <optional>
#include <vector>

#include "liga/model/match_record.hpp"
#include "liga/model/series.hpp"
#include "liga/model/totals.hpp"

// Matches as the store finds and returns them. They are plain values that any thread may use.
namespace liga {

// The summary of a match that lists show, without its deals.
struct ListedMatch {
  MatchId id{};
  FixtureId fixture{};
  SeriesId series{};
  Series::Kind kind = Series::Kind::round;
  std::optional<std::int64_t> round;
  Time played_at;
  MatchResult result;
  std::vector<SeatedEntrant> seats;
};

struct MatchFilter {
  enum class Order { oldest_first, newest_first };

  LeagueId league{};
  std::optional<SeriesId> series;
  std::optional<EntrantId> entrant;
  bool only_faults = false;  // with an entrant, only that entrant's faults count
  Order order = Order::oldest_first;
  std::optional<MatchId> after;  // the listing starts after this match, in the chosen order
  std::int64_t most = 1000;
  // These narrow an entrant's matches to those against one opponent, of one submission, or counted in some series.
  std::optional<EntrantId> opponent{};
  std::optional<SubmissionId> submission{};
  std::optional<std::vector<SeriesId>> counted_in{};
};

struct StoredMatch {
  ListedMatch listed;
  Match match;
  bool pruned = false;  // a pruned match has no deals and no standard error
};

}  // namespace liga
