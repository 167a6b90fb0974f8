#include "liga/games/rules.hpp"

#include <nlohmann/json.hpp>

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

}  // namespace liga::games
