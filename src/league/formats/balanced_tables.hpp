#pragma once

#include <cstdint>
#include <vector>

namespace liga::league {

// The entrants at one table, each given by its place in the field, from 0.
using Places = std::vector<std::int64_t>;

// Seats a field at tables of more than two, so that everyone plays equally often and meets each of the others about
// equally often. The tables are a few patterns, each rotated once round the ring of entrants. With no more entrants
// than seats there is one table.
std::vector<Places> balanced_tables(std::int64_t entrants, std::int64_t seats);

}  // namespace liga::league
