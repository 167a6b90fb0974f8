#include "liga/store/stages.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "liga/core/bytes.hpp"
#include "liga/core/text.hpp"
#include "liga/model/json.hpp"
#include "query.hpp"

namespace liga::store {
namespace {

// A seat is stored as its submission, which stays the same if its entrant is merged into another.
std::string submissions_at(const std::vector<SeatedEntrant>& seats) {
  std::vector<SubmissionId> submissions(seats.size());
  std::ranges::transform(seats, submissions.begin(), &SeatedEntrant::submission);
  return list_of(submissions);
}

}  // namespace

void add_stage(Database& database, SeriesId round, const Stage& stage) {
  std::vector<std::string> tables(stage.tables.size());
  std::ranges::transform(stage.tables, tables.begin(), submissions_at);
  execute(database, "insert into stages values (?, ?, ?, ?, ?, ?)", round, stage.number, stage.first_fixture,
          stage.last_fixture, submissions_at(stage.byes), "[" + join(tables, ",") + "]");
}

std::vector<Stage> stages(Database& database, SeriesId round) {
  const auto entrants = mapping<SubmissionId, EntrantId>(
      database, "select submission_id, entrant_id from round_entrants where series_id = ?", round);
  const auto seats_from = [&](const Json& submissions) {
    std::vector<SeatedEntrant> seats;
    for (const Json& each : submissions) {
      const auto entry = entrants.find(SubmissionId{each.is_number_integer() ? each.get<std::int64_t>() : 0});
      if (entry == entrants.end()) throw DamagedData();
      seats.push_back({entry->second, entry->first});
    }
    return seats;
  };
  const auto from_row = [&](Query& row) {
    Stage stage;
    row.read(stage.number, stage.first_fixture, stage.last_fixture);
    stage.byes = seats_from(parse_json(row.get<std::string>()));
    for (const Json& table : parse_json(row.get<std::string>())) stage.tables.push_back(seats_from(table));
    if (stage.tables.empty()) throw DamagedData();
    return stage;
  };
  return rows(
      database, from_row,
      "select number, first_fixture, last_fixture, byes, tables from stages where series_id = ? order by number",
      round);
}

void add_cup_decision(Database& database, SeriesId round, const CupDecision& decision) {
  execute(database, "insert into cup_decisions values (null, ?, ?, ?, ?, ?, ?, ?)", round, decision.stage, decision.tie,
          decision.winner, static_cast<std::int64_t>(decision.ground), decision.points[0], decision.points[1]);
}

std::vector<CupDecision> cup_decisions(Database& database, SeriesId round) {
  const auto from_row = [](Query& row) {
    CupDecision found;
    row.read(found.stage, found.tie, found.winner, found.points[0], found.points[1]);
    found.ground = static_cast<CupDecision::Ground>(std::clamp<std::int64_t>(row.get<std::int64_t>(), 0, 2));
    return found;
  };
  return rows(database, from_row,
              "select stage, tie, winner, first_points, second_points, ground from cup_decisions where series_id = ? "
              "order by id",
              round);
}

std::int64_t last_fixture_drawn(Database& database, SeriesId round) {
  return scalar<std::int64_t>(database, "select ifnull(max(last_fixture), 0) from stages where series_id = ?", round);
}

}  // namespace liga::store
