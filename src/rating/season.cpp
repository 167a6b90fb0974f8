#include "liga/rating/season.hpp"

#include <algorithm>
#include <functional>
#include <span>
#include <tuple>

#include "liga/core/text.hpp"
#include "liga/rating/fixture_totals.hpp"

namespace liga::rating {
namespace {

// What one round would add to one entrant's season.
struct Contribution {
  SeriesId round{};
  const Standing* row = nullptr;
  Points points = 0;
  std::int64_t outlasted = 0;
};

// Gives the N of a rule "KIND:N" but at most `otherwise`, which is also the result for a rule of another kind.
std::size_t count_in(std::string_view rule, std::string_view kind, std::size_t otherwise) {
  if (!rule.starts_with(kind)) return otherwise;
  return std::min<std::size_t>(parse_integer(rule.substr(kind.size())).value_or(0), otherwise);
}

}  // namespace

std::vector<Points> season_points(const RoundRows& round) {
  std::vector<Points> points;
  points.reserve(round.rows.size());
  for (const Standing& row : round.rows) points.push_back(row.points);
  if (!round.earned.empty()) points = round.earned;
  if (round.is_knock_out) std::ranges::sort(points, std::greater());
  return points;
}

Season season_of(const std::vector<RoundRows>& rounds, std::string_view rule) {
  std::map<EntrantId, std::vector<Contribution>> contributions;
  for (const RoundRows& round : std::span(rounds).last(count_in(rule, "last:", rounds.size()))) {
    const std::vector<Points> points = season_points(round);
    for (std::int64_t place = 0; place < std::ssize(points); ++place) {
      const Standing& row = round.rows[place];
      contributions[row.entrant].push_back(
          {round.round, &row, points[place], round.is_knock_out ? std::ssize(points) - 1 - place : 0});
    }
  }

  Season season;
  for (auto& [id, own] : contributions) {
    if (const std::size_t best = count_in(rule, "best:", own.size()); best < own.size()) {
      std::ranges::stable_sort(own, std::greater(), [](const Contribution& each) {
        return std::tuple(each.points, each.outlasted, each.row->difference);
      });
      own.resize(best);
    }
    Season::Entrant& entrant = season.entrants[id];
    entrant.row.entrant = id;
    std::int64_t& outlasted = season.outlasted[id];
    for (const Contribution& each : own) {
      add(entrant.row, *each.row);
      entrant.row.points += each.points - each.row->points;
      entrant.rounds.push_back(each.round);
      outlasted += each.outlasted;
    }
  }
  return season;
}

}  // namespace liga::rating
