// The format "groups": half a table goes on from each group, down to one final table.
#include "formats/format.hpp"

namespace liga::league {
namespace {

std::int64_t groups_for(std::int64_t entrants, std::int64_t seats) { return (entrants + seats - 1) / seats; }

class KnockOut final : public Format {
 public:
  [[nodiscard]] std::optional<Message> objection_to(std::int64_t seats) const override {
    return seats > 2 ? std::nullopt : std::optional(Message{"pairing.needs_tables"});
  }
  [[nodiscard]] bool is_seeded_by_season() const override { return true; }
  [[nodiscard]] bool is_knock_out() const override { return true; }

  // Makes the fewest and most even groups. The best entrants are spread over them in snake order.
  [[nodiscard]] Stage draw(const DrawRequest& request) const override {
    const std::int64_t groups = groups_for(std::ssize(request.field), request.seats);
    Stage stage;
    stage.tables.resize(groups);
    for (std::int64_t place = 0; place < std::ssize(request.field); ++place) {
      const bool is_forwards = place / groups % 2 == 0;
      stage.tables[is_forwards ? place % groups : groups - 1 - place % groups].push_back(request.field[place]);
    }
    return stage;
  }

  [[nodiscard]] std::int64_t advancing(std::int64_t entrants, std::int64_t seats) const override {
    return entrants <= seats ? 0 : groups_for(entrants, seats) * (seats / 2);
  }
};

}  // namespace

const Format& knock_out() {
  static const KnockOut kFormat;
  return kFormat;
}

}  // namespace liga::league
