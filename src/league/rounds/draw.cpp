#include "rounds/draw.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "formats/format.hpp"
#include "liga/league/games/known_games.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/store/series.hpp"
#include "liga/store/submissions.hpp"

namespace liga::league {

StageDraw::StageDraw(Database& database, Series round)
    : round_(std::move(round)), seats_(seats_in(game_of(database, round_), round_.settings)) {
  for (const store::RoundEntry& entry : store::entries(database, round_.id)) {
    const bool is_house = store::entrant(database, entry.entrant).status == Entrant::Status::house;
    if (!is_house || store::submission(database, entry.submission).program)
      (is_house ? house_ : field_).push_back({entry.entrant, entry.submission});
  }
}

Stage StageDraw::first(const std::vector<SeatedEntrant>& field,
                       const std::function<std::vector<Stage>()>& earlier_rounds) const {
  return completed(format_of(round_.settings).draw({field, seats_, earlier_rounds}), 1, 1);
}

std::optional<Stage> StageDraw::after(const Stage& played, const std::vector<EntrantId>& ranking) const {
  const Format& format = format_of(round_.settings);
  const std::vector<SeatedEntrant> before = entrants_in(played);
  const std::int64_t places = format.advancing(std::ssize(before), seats_);
  std::vector<SeatedEntrant> field;
  for (const EntrantId entrant : ranking) {
    const auto seat = std::ranges::find(before, entrant, &SeatedEntrant::entrant);
    if (seat != before.end() && std::ssize(field) < places) field.push_back(*seat);
  }
  if (field.size() < 2) return std::nullopt;
  return completed(format.draw({field, seats_}), played.number + 1, played.last_fixture + 1);
}

std::int64_t StageDraw::planned_with(const Stage& newest) const {
  const Format& format = format_of(round_.settings);
  std::int64_t planned = newest.last_fixture;
  std::int64_t entrants = std::ssize(entrants_in(newest));
  while ((entrants = format.advancing(entrants, seats_)) > 0)
    planned += round_.repeat * std::ssize(format.draw({std::vector<SeatedEntrant>(entrants), seats_}).tables);
  return planned;
}

Stage StageDraw::completed(Stage stage, std::int64_t number, std::int64_t first_fixture) const {
  stage.number = number;
  stage.first_fixture = first_fixture;
  stage.last_fixture = first_fixture + round_.repeat * std::ssize(stage.tables) - 1;
  for (std::vector<SeatedEntrant>& table : stage.tables) {
    for (std::size_t next = 0; !house_.empty() && std::ssize(table) < seats_; ++next)
      table.push_back(house_[next % house_.size()]);
  }
  return stage;
}

std::vector<SeatedEntrant> StageDraw::entrants_in(const Stage& stage) const {
  std::set<EntrantId> present;
  for (const std::vector<SeatedEntrant>& table : stage.tables)
    for (const SeatedEntrant& seat : table) present.insert(seat.entrant);
  for (const SeatedEntrant& seat : stage.byes) present.insert(seat.entrant);
  std::vector<SeatedEntrant> entrants = field_;
  std::erase_if(entrants, [&](const SeatedEntrant& seat) { return !present.contains(seat.entrant); });
  return entrants;
}

void sort_by_rank(const std::vector<Standing>& table, std::vector<SeatedEntrant>& field) {
  std::map<EntrantId, std::int64_t> rank;
  for (const Standing& row : table) rank[row.entrant] = row.rank;
  const std::int64_t unranked = std::ssize(rank) + 1;
  std::ranges::stable_sort(
      field, {}, [&](const SeatedEntrant& seat) { return rank.try_emplace(seat.entrant, unranked).first->second; });
}

}  // namespace liga::league
