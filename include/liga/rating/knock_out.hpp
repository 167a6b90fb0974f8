#pragma once

#include <vector>

#include "liga/core/hash.hpp"
#include "liga/model/totals.hpp"

// The final order of a knock-out. Any thread may call this pure function.
namespace liga::rating {

// Orders the entrants of one knock-out, the best first. `totals` has a row for each entrant that counts in each stage
// that it reached.
//
// A later stage ranks above an earlier one. Within a stage the winners of the groups come first, then the seconds, and
// so on. Among those, points decide, then the deals survived, then the score, and last a lot drawn from `secret`.
std::vector<EntrantId> knock_out_order(std::vector<StageTotals> totals, const SecretKey& secret);

// Returns an entrant's lot in the round that has this secret. The smaller lot comes first.
Bytes32 lot_of(EntrantId entrant, const SecretKey& secret);

}  // namespace liga::rating
