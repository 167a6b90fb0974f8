#include "liga/games/rules.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace liga::games {

Json State::view(Seat /*seat*/, const std::vector<std::string>& /*names*/, Locale /*locale*/) const {
  return Json::object();
}

std::vector<std::size_t> TableShape::seats_of(std::size_t entrant) const {
  std::vector<std::size_t> seats;
  for (std::size_t seat = 0; seat < entrant_at.size(); ++seat) {
    if (entrant_at[seat] == entrant) seats.push_back(seat);
  }
  return seats;
}

Viewer Viewer::of(const Result& result, std::size_t entrant) {
  const BotResult& own = result.bots[entrant];
  if (own.fault) return {entrant, own.fault->deal};
  return {entrant, own.placing.survived > 0 ? own.placing.survived : DealRange().last};
}

void Highlights::offer(Deal deal) {
  constexpr std::size_t kKept = 5;
  if (deals.size() == kKept && deal.amount <= deals.back().amount) return;
  deals.insert(std::ranges::upper_bound(deals, deal.amount, std::greater(), &Deal::amount), deal);
  if (deals.size() > kKept) deals.pop_back();
}

}  // namespace liga::games
