#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <set>
#include <utility>
#include <vector>

// Who meets whom at tables of two. Entrants are known by their places in a round, from 0.
namespace liga::league {

enum class Pairing { all, swiss, groups };

std::int64_t pair_count(Pairing pairing, std::int64_t entrants);

// The places that meet in fixture `number`, counted from 1. It is arithmetic, so a round of any size is queued at once.
// Everyone meets once before anyone meets twice, and each entrant's fixtures are spread through the round.
// In a Swiss round, neighbours meet: 0 and 1, 2 and 3, and so on.
std::array<std::int64_t, 2> places_in(Pairing pairing, std::int64_t entrants, std::int64_t number);

struct SwissHistory {
  std::set<std::pair<std::size_t, std::size_t>> met;  // the smaller index first
  std::set<std::size_t> had_bye;
};

// Takes entrants 0 to `count` - 1, best first, and orders them so that neighbours are as near in the table as can be
// without having met. With an odd count the last has a bye, and has had none before. Nothing if that is impossible.
std::optional<std::vector<std::size_t>> swiss_order(std::size_t count, const SwissHistory& history);

}  // namespace liga::league
