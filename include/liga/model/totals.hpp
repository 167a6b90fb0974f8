#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <vector>

#include "liga/model/ids.hpp"
#include "liga/model/match_record.hpp"
#include "liga/model/standing.hpp"

// The plain values that tables are made from. `store` keeps them, `rating` computes them, and any thread may use them.
namespace liga {

// An entrant at a table, with the submission that plays for it.
struct SeatedEntrant {
  EntrantId entrant{};
  SubmissionId submission{};
  bool operator==(const SeatedEntrant&) const = default;
};

// A set of a fixture's seats, with one bit for each place at the table.
using SeatSet = std::bitset<32>;

// The placings in each leg of a played fixture. They never change once they are stored.
struct FixtureResults {
  struct Leg {
    bool sandboxed = true;
    std::vector<Placing> placings;  // by seat
    SeatSet faulted;
  };

  std::vector<SeatedEntrant> seats;
  std::vector<Leg> legs;
};

// One entrant's sums over some fixtures. The name and the rank of `row` are left empty.
struct EntrantTotals {
  Standing row;
  std::int64_t survived = 0;  // the deals survived, in a game that goes on without those who are out
  Score score{};
};

// One entrant's sums over the matches in which it met one opponent.
struct PairTotals {
  EntrantId entrant{};
  EntrantId opponent{};
  std::int64_t matches = 0;
  // At a table of two, these are the league points that it took. At a larger table, where league points come from
  // everyone at once, it has one point for each match in which it finished above the opponent, and a half where level.
  Points points = 0;
  std::int64_t halves = 0;  // 2 for each match in which it finished above the opponent, and 1 where they were level
};

// How a fixture ended, in the form that ratings are fitted to. Both lists are indexed by seat.
struct FixtureOutcome {
  std::vector<SubmissionId> submissions;
  std::vector<std::int64_t> halves;  // as in PairTotals, over all legs and opponents
  std::int64_t legs = 0;
};

// Everything that one fixture adds to the tables.
struct FixtureTotals {
  std::vector<EntrantTotals> entrants;
  std::vector<PairTotals> pairs;
  FixtureOutcome outcome;
};

// An entrant's sums in one stage of a round, or on a ladder, which has only stage 0.
struct StageTotals {
  SeriesId series{};
  std::int64_t stage = 0;
  std::int64_t group = 0;  // in a knock-out, the table of the stage at which the entrant sat
  EntrantTotals totals;
};

// How one tie of a cup was decided. A decision is stored when its stage closes, and never changes.
struct CupDecision {
  enum class Ground { points, seeding, disqualification };

  std::int64_t stage = 0;
  std::int64_t tie = 0;
  std::int64_t winner = 0;  // a seed, from 0
  Ground ground = Ground::points;
  std::array<Points, 2> points{};  // as they stood then; a later disqualification takes them out of the totals
};

// Who sits with whom in one stage of a round. A stage is drawn once, when the stage before it closes, and never
// changes. A round of all against all has one stage, and a knock-out has one for each step towards its final.
struct Stage {
  std::int64_t number = 1;
  // The round's fixtures with these numbers are played at `tables` in turn, each table equally often.
  std::int64_t first_fixture = 1;
  std::int64_t last_fixture = 0;
  std::vector<std::vector<SeatedEntrant>> tables;
  std::vector<SeatedEntrant> byes;  // the entrants that are in the stage and have no opponent

  [[nodiscard]] const std::vector<SeatedEntrant>& table_for(std::int64_t fixture) const {
    return tables[(fixture - first_fixture) % tables.size()];
  }
};

}  // namespace liga
