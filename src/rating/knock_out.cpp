#include "liga/rating/knock_out.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <string>
#include <tuple>

namespace liga::rating {

std::vector<EntrantId> knock_out_order(std::vector<StageTotals> totals, const SecretKey& secret) {
  const auto sort_key = [](const StageTotals& each) {
    return std::tuple(each.stage, each.totals.row.points, each.totals.survived, each.totals.score);
  };
  const auto lot = [&](const StageTotals& each) { return lot_of(each.totals.row.entrant, secret); };
  std::ranges::sort(totals, [&](const StageTotals& first, const StageTotals& second) {
    return sort_key(first) != sort_key(second) ? sort_key(first) > sort_key(second) : lot(first) < lot(second);
  });

  std::multimap<std::pair<std::int64_t, std::int64_t>, EntrantId> finishers;  // by stage, the last first, and place
  std::map<std::pair<std::int64_t, std::int64_t>, std::int64_t> placed;       // by stage and group
  std::set<EntrantId> seen;
  for (const StageTotals& each : totals) {
    const std::int64_t place = ++placed[{each.stage, each.group}];
    const EntrantId entrant = each.totals.row.entrant;
    if (seen.insert(entrant).second) finishers.insert({{-each.stage, place}, entrant});
  }
  const auto order = std::views::values(finishers);
  return {order.begin(), order.end()};
}

Bytes32 lot_of(EntrantId entrant, const SecretKey& secret) {
  return Digest::of(secret.hex() + " lot " + std::to_string(number_of(entrant))).bytes;
}

}  // namespace liga::rating
