// The format "all": one stage, in which everyone plays equally often.
#include <algorithm>

#include "formats/balanced_tables.hpp"
#include "formats/format.hpp"

namespace liga::league {
namespace {

// Lists every pair by going round a ring: each entrant with its neighbour, then each with the one after that, and so
// on. That spreads each entrant's fixtures through the round.
std::vector<std::vector<SeatedEntrant>> every_pair(const std::vector<SeatedEntrant>& field) {
  const std::int64_t count = std::ssize(field);
  std::vector<std::vector<SeatedEntrant>> tables;
  for (std::int64_t pair = 0; pair < count * (count - 1) / 2; ++pair) {
    const std::int64_t first = pair % count;
    const std::int64_t second = (first + pair / count + 1) % count;
    tables.push_back({field[std::min(first, second)], field[std::max(first, second)]});
  }
  return tables;
}

class AllPlayAll final : public Format {
 public:
  [[nodiscard]] Stage draw(const DrawRequest& request) const override {
    if (request.seats == 2) return {.tables = every_pair(request.field)};
    Stage stage;
    for (const Places& places : balanced_tables(std::ssize(request.field), request.seats)) {
      std::vector<SeatedEntrant>& table = stage.tables.emplace_back();
      for (const std::int64_t place : places) table.push_back(request.field[place]);
    }
    return stage;
  }
};

}  // namespace

const Format& all_play_all() {
  static const AllPlayAll kFormat;
  return kFormat;
}

}  // namespace liga::league
