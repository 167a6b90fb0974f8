#pragma once

#include <cstdint>
#include <vector>

namespace liga::league {

// Who sits with whom where a table has more than two seats. Entrants are known by their places, from 0.

// The entrants at one table, each given by its place in the field, from 0.
using Places = std::vector<std::int64_t>;

// Seats a field at tables of more than two, so that everyone plays equally often and meets each of the others about
// equally often. The tables are a few patterns, each rotated once round the ring of entrants. With no more entrants
// than seats there is one table. The class is immutable.
class BalancedTables {
 public:
  BalancedTables(std::int64_t entrants, std::int64_t seats);

  [[nodiscard]] std::int64_t count() const;
  [[nodiscard]] Places table(std::int64_t index) const;

 private:
  std::int64_t entrants_;
  std::vector<Places> patterns_;
};

}  // namespace liga::league
