#include "liga/rating/knock_out.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <tuple>

namespace liga::rating {

std::vector<EntrantId> knock_out_order(std::vector<StageTotals> totals, const Key& secret) {
  const auto sort_key = [](const StageTotals& each) {
    return std::tuple(each.stage, each.totals.row.points, each.totals.survived, each.totals.score);
  };
  const auto lot = [&](const StageTotals& each) {
    return Digest::of(secret.hex() + " lot " + std::to_string(number_of(each.totals.row.entrant))).bytes;
  };
  std::ranges::sort(totals, [&](const StageTotals& first, const StageTotals& second) {
    return sort_key(first) != sort_key(second) ? sort_key(first) > sort_key(second) : lot(first) < lot(second);
  });

  struct Finisher {
    std::int64_t stage = 0;
    std::int64_t place_in_group = 0;
    EntrantId entrant{};
  };
  std::vector<Finisher> finishers;
  std::map<std::pair<std::int64_t, std::int64_t>, std::int64_t> placed;  // by stage and group
  std::set<EntrantId> seen;
  for (const StageTotals& each : totals) {
    const std::int64_t place = ++placed[{each.stage, each.group}];
    if (seen.insert(each.totals.row.entrant).second) finishers.push_back({each.stage, place, each.totals.row.entrant});
  }
  std::ranges::stable_sort(finishers, {},
                           [](const Finisher& each) { return std::pair(-each.stage, each.place_in_group); });

  std::vector<EntrantId> order;
  order.reserve(finishers.size());
  for (const Finisher& each : finishers) order.push_back(each.entrant);
  return order;
}

}  // namespace liga::rating
