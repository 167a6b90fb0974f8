#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "liga/league/leagues/leagues.hpp"
#include "liga/model/standing.hpp"
#include "liga/model/totals.hpp"

namespace liga::league {

// Draws the stages of one round: it asks the round's format for the tables, and fills their empty seats with the house
// bots that were entered. It stores nothing.
class StageDraw {
 public:
  StageDraw(Database& database, Series round);

  // Returns the round's entrants without the house bots, in order of place.
  [[nodiscard]] const std::vector<SeatedEntrant>& field() const { return field_; }
  [[nodiscard]] bool has_house_bots() const { return !house_.empty(); }

  // Draws the first stage. DrawRequest explains `earlier_rounds`.
  [[nodiscard]] Stage first(const std::vector<SeatedEntrant>& field,
                            const std::function<std::vector<Stage>()>& earlier_rounds) const;
  // Draws the stage after `played`, unless that was the last. `ranking` lists the entrants that may go on, best first.
  [[nodiscard]] std::optional<Stage> after(const Stage& played, const std::vector<EntrantId>& ranking) const;
  // Makes the stage after `played` from tables that have been chosen.
  [[nodiscard]] Stage after(const Stage& played, std::vector<std::vector<SeatedEntrant>> tables) const {
    return completed({.tables = std::move(tables)}, played.number + 1, played.last_fixture + 1);
  }
  // Returns how many fixtures the round will have in all, if nobody is disqualified after `newest` was drawn.
  [[nodiscard]] std::int64_t planned_with(const Stage& newest) const;

 private:
  [[nodiscard]] Stage completed(Stage stage, std::int64_t number, std::int64_t first_fixture) const;
  [[nodiscard]] std::vector<SeatedEntrant> entrants_in(const Stage& stage) const;

  Series round_;
  std::int64_t seats_;
  std::vector<SeatedEntrant> field_;
  std::vector<SeatedEntrant> house_;
};

// Orders a field as `table` ranks it. Entrants that are level or not in the table keep their order, the latter last.
void sort_by_rank(const std::vector<Standing>& table, std::vector<SeatedEntrant>& field);

}  // namespace liga::league
