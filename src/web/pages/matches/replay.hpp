#pragma once

#include <nlohmann/json.hpp>

#include <optional>
#include <string>

#include "pages/matches/leg.hpp"

namespace liga::web {

// Draws the deals of a leg that has a log, beside the same cards in the next leg if the reader may see that too. It
// borrows the call and the leg.
class Replay {
 public:
  // The replay's script fetches deals in blocks of this many.
  static constexpr int kDealsPerBlock = 20;

  Replay(const Call& call, const Leg& leg);

  // Returns the HTML of the deals in the range.
  [[nodiscard]] std::string stages(games::DealRange range) const;
  // Returns the data of the template "stage_side" for each deal in the range, without the next leg.
  [[nodiscard]] Json sides(games::DealRange range) const { return side_of(leg_, range); }
  // Returns the data of the replay's panel, opened at `deal`, with its chart and its links to notable deals.
  [[nodiscard]] Json overview(const games::MatchReport& report, int deal) const;

 private:
  [[nodiscard]] Json chart_of(const games::MatchReport& report, int deal) const;
  [[nodiscard]] Json side_of(const Leg& leg, games::DealRange range) const;

  const Call& call_;
  const Leg& leg_;
  std::optional<Leg> mirror_;
};

// Returns the data of the links to notable deals. `names` has a name for each entrant.
Json links_to(const Call& call, const games::Highlights& highlights, const std::vector<std::string>& names);

}  // namespace liga::web
