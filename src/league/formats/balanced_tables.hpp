#pragma once

#include <cstdint>
#include <vector>

namespace liga::league {

// Who sits with whom where a table has more than two seats. Entrants are known by their places, from 0.

using Places = std::vector<std::int64_t>;

// Tables at which everyone plays equally often, and meets each of the others about equally often. They are a few
// patterns, each turned once round the ring of entrants. With no more entrants than seats there is one table.
class BalancedTables {
 public:
  BalancedTables(std::int64_t entrants, std::int64_t seats);

  [[nodiscard]] std::int64_t count() const;
  // From 0.
  [[nodiscard]] Places table(std::int64_t index) const;

 private:
  std::int64_t entrants_;
  std::vector<Places> patterns_;
};

}  // namespace liga::league
