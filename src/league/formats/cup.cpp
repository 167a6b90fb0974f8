// The formats "cup" and "double_cup": entrants meet two at a time in a seeded bracket.
#include <algorithm>

#include "formats/format.hpp"

namespace liga::league {
namespace {

class CupFormat final : public Format {
 public:
  explicit CupFormat(int lives) : lives_(lives) {}

  [[nodiscard]] bool is_knock_out() const override { return true; }
  [[nodiscard]] int lives() const override { return lives_; }

  [[nodiscard]] Stage draw(const DrawRequest& request) const override {
    const rating::Bracket bracket(request.field.size(), lives_ == 2);
    Stage stage{.tables = tables_at(bracket, bracket.ready(), request.field)};
    for (const SeatedEntrant& seat : request.field) {
      const auto seats_it = [&](const std::vector<SeatedEntrant>& table) {
        return std::ranges::count(table, seat) != 0;
      };
      if (std::ranges::none_of(stage.tables, seats_it)) stage.byes.push_back(seat);
    }
    return stage;
  }

 private:
  int lives_;
};

}  // namespace

std::vector<std::vector<SeatedEntrant>> tables_at(const rating::Bracket& bracket, const std::vector<std::size_t>& ties,
                                                  const std::vector<SeatedEntrant>& seeds) {
  std::vector<std::vector<SeatedEntrant>> tables;
  for (const std::size_t tie : ties) {
    const auto [first, second] = bracket.pair_at(tie);
    tables.push_back({seeds.at(first), seeds.at(second)});
  }
  return tables;
}

const Format& single_cup() {
  static const CupFormat kFormat(1);
  return kFormat;
}

const Format& double_cup() {
  static const CupFormat kFormat(2);
  return kFormat;
}

}  // namespace liga::league
