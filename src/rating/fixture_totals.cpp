#include "liga/rating/fixture_totals.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>

namespace liga::rating {
namespace {

// Gives a seat's distance from first place among `rivals`, which include it: 2 for each above, and 1 for each level.
std::int64_t distance_from_top(const Placing& own, const std::vector<Placing>& rivals) {
  std::int64_t distance = -1;
  for (const Placing& rival : rivals) distance += halves_against(rival, own);
  return distance;
}

// Gives the points that this leg's rules award at a distance from first place. They are read off the line through the
// two nearest awards of the leg, so that no game's code is needed to move a seat up.
Points points_at(std::int64_t distance, const std::vector<Placing>& all) {
  std::map<std::int64_t, Points> awarded;
  for (const Placing& placing : all) awarded[distance_from_top(placing, all)] = placing.points;
  if (awarded.size() == 1) return awarded.begin()->second;
  auto lower = awarded.lower_bound(distance);
  if (lower == awarded.begin()) ++lower;
  const auto higher = std::prev(lower);
  const double slope = (lower->second - higher->second) / static_cast<double>(lower->first - higher->first);
  return std::round(2 * (higher->second + slope * static_cast<double>(distance - higher->first))) / 2;
}

// Gives the placings of the counted seats, ranked again among themselves.
std::vector<Placing> placings_among(const std::vector<Placing>& all, SeatSet counted) {
  std::vector<Placing> kept;
  for (std::size_t seat = 0; seat < all.size(); ++seat) {
    if (counted[seat]) kept.push_back(all[seat]);
  }
  std::vector<Placing> moved_up = kept;
  for (Placing& placing : moved_up) {
    const std::int64_t distance = distance_from_top(placing, kept);
    if (distance == distance_from_top(placing, all)) continue;
    const bool is_beaten =
        std::ranges::any_of(kept, [&](const Placing& rival) { return halves_against(rival, placing) == 2; });
    placing.points = points_at(distance, all);
    placing.finish = is_beaten ? Finish::loss : distance == 0 ? Finish::win : Finish::draw;
  }
  return moved_up;
}

void add_leg(EntrantTotals& sum, const Placing& placing, bool faulted, bool sandboxed) {
  add(sum.row, {.matches = 1,
                .wins = placing.finish == Finish::win ? 1 : 0,
                .draws = placing.finish == Finish::draw ? 1 : 0,
                .losses = placing.finish == Finish::loss ? 1 : 0,
                .points = placing.points,
                .faults = faulted ? 1 : 0,
                .unsandboxed = sandboxed ? 0 : 1});
  sum.survived += placing.survived;
  sum.score += placing.score;
}

}  // namespace

void add(Standing& sum, const Standing& more) {
  for (const auto figure : {&Standing::matches, &Standing::wins, &Standing::draws, &Standing::losses, &Standing::faults,
                            &Standing::unsandboxed})
    sum.*figure += more.*figure;
  sum.points += more.points;
  sum.difference += more.difference;
}

FixtureTotals totals_of(const FixtureResults& results, SeatSet counted, TableSize size) {
  FixtureTotals totals;
  std::vector<std::size_t> seats;
  for (std::size_t seat = 0; seat < results.seats.size(); ++seat) {
    if (!counted[seat]) continue;
    seats.push_back(seat);
    totals.entrants.push_back({{.entrant = results.seats[seat].entrant}});
    totals.outcome.submissions.push_back(results.seats[seat].submission);
  }
  totals.outcome.halves.resize(seats.size());
  totals.outcome.legs = std::ssize(results.legs);

  std::map<std::pair<std::size_t, std::size_t>, PairTotals> pairs;
  for (const FixtureResults::Leg& leg : results.legs) {
    const std::vector<Placing> placings = placings_among(leg.placings, counted);
    for (std::size_t own = 0; own < seats.size(); ++own) {
      add_leg(totals.entrants[own], placings[own], leg.faulted[seats[own]], leg.sandboxed);
      for (std::size_t other = 0; other < seats.size(); ++other) {
        if (other == own) continue;
        const std::int64_t halves = halves_against(leg.placings[seats[own]], leg.placings[seats[other]]);
        totals.entrants[own].row.difference += placings[own].score - placings[other].score;
        totals.outcome.halves[own] += halves;
        PairTotals& pair = pairs[{own, other}];
        pair.entrant = results.seats[seats[own]].entrant;
        pair.opponent = results.seats[seats[other]].entrant;
        ++pair.matches;
        pair.points += size == TableSize::two ? placings[own].points : static_cast<Points>(halves) / 2;
        pair.halves += halves;
      }
    }
  }
  for (const auto& entry : pairs) totals.pairs.push_back(entry.second);
  return totals;
}

std::int64_t halves_against(const Placing& own, const Placing& other) {
  const std::pair mine(own.finish, own.points);
  const std::pair theirs(other.finish, other.points);
  return mine > theirs ? 2 : mine == theirs ? 1 : 0;
}

}  // namespace liga::rating
