#pragma once

#include <map>
#include <optional>

#include "liga/league/leagues.hpp"
#include "liga/store/fixtures.hpp"
#include "formats/pairing.hpp"
#include "formats/tables.hpp"

namespace liga::league {

Pairing pairing_of(const Series& round);

// The most entrants at one table.
std::int64_t seats_in(const games::Game& game, const Settings& settings);

// Whether house bots take the seats that entrants leave empty.
bool fills_tables(const games::Game& game, const Settings& settings);

// The seating of each fixture of a round that has been frozen. It borrows the database.
class Draw {
 public:
  Draw(Database& database, Series round);

  [[nodiscard]] std::int64_t planned() const;

  // From 1. Nothing while it depends on results that are not yet in.
  std::optional<std::vector<store::Seating>> seats(std::int64_t number);

  // In a round of groups: by the stage reached, then by the place in the group there.
  std::vector<EntrantId> order_of_merit();

 private:
  using Field = std::vector<store::Seating>;

  struct Stage {
    std::int64_t first = 1;  // of its fixtures
    std::vector<Places> groups;
    Field field{};  // empty until it is known
  };

  [[nodiscard]] Field seated(const Field& field, const Places& places) const;
  [[nodiscard]] std::int64_t last_of(const Stage& stage) const {
    return stage.first + std::ssize(stage.groups) * round_.repeat - 1;
  }
  Field ranked(const Stage& stage);
  bool know(std::size_t stage);

  Database& database_;
  Series round_;
  std::int64_t seats_ = 2;
  Field field_;
  Field house_;
  std::optional<BalancedTables> tables_;
  std::vector<Stage> stages_;
};

}  // namespace liga::league
