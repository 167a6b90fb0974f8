#include "liga/league/rounds/round_lifecycle.hpp"

#include <algorithm>
#include <utility>

#include "formats/format.hpp"
#include "liga/league/games/known_games.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/league/standings/cups.hpp"
#include "liga/league/standings/standings.hpp"
#include "liga/store/series.hpp"
#include "liga/store/stages.hpp"
#include "liga/store/submissions.hpp"
#include "rounds/cup_stages.hpp"
#include "rounds/draw.hpp"
#include "standings/counted_results.hpp"

namespace liga::league {
namespace {

bool awaits_a_verdict(Database& database, const Series& round) {
  return std::ranges::any_of(store::undecided_submissions(database), [&](const Submission& submission) {
    const Entrant entrant = store::entrant(database, submission.entrant);
    if (entrant.status == Entrant::Status::house)
      return std::ranges::count(store::entries(database, round.id), submission.id, &store::RoundEntry::submission) != 0;
    return submission.id <= round.last_submission && !submission.try_only && entrant.league == round.league &&
           entrant.status == Entrant::Status::active;
  });
}

bool can_advance(Database& database, const Series& series) {
  if (series.kind != Series::Kind::round) return false;
  if (series.status == Series::Status::waiting)
    return !awaits_a_verdict(database, series) && !awaited_round(database, series);
  return series.played + series.set_aside >= store::last_fixture_drawn(database, series.id);
}

// Friendly rounds and those that count each have a history of their own.
std::vector<Stage> earlier_rounds_like(Database& database, const Series& round) {
  std::vector<Stage> earlier;
  for (const Series& other : store::series_of(database, round.league, Series::Kind::round)) {
    if (other.stands() && other.friendly == round.friendly && &format_of(other.settings) == &format_of(round.settings))
      earlier.push_back(store::stages(database, other.id).at(0));
  }
  return earlier;
}

void open_stage(Database& database, Series& round, const StageDraw& draw, const Stage& stage) {
  store::add_stage(database, round.id, stage);
  count_stage(database, round, stage);
  round.status = Series::Status::playing;
  round.planned = draw.planned_with(stage);
  if (is_cup(round)) round.planned += round.repeat * ties_to_come(database, round, std::ssize(draw.field()));
}

void close_round(Series& round, Series::Status status) {
  round.status = status;
  round.ended_at = time_now();
}

void open_first_stage(Database& database, Series& round) {
  if (is_cup(round)) seed_cup(database, round);
  const StageDraw draw(database, round);
  std::vector<SeatedEntrant> field = draw.field();
  if (field.size() < 2) {
    round.note = "fewer than two entrants had an admitted program";
    return close_round(round, Series::Status::cancelled);
  }
  if (!draw.has_house_bots() &&
      (is_cup(round) ? 2 : std::ssize(field)) < game_of(database, round).fewest_entrants(round.settings)) {
    round.note = "too few entrants had an admitted program to fill a table";
    return close_round(round, Series::Status::cancelled);
  }
  if (format_of(round.settings).is_seeded_by_season()) sort_by_rank(season_before(database, round), field);
  const Stage stage = draw.first(field, [&] { return earlier_rounds_like(database, round); });

  // A bye is worth the wins that it missed, except in a cup, where it is a way into the next stage.
  const games::TableShape table = game_of(database, round).table(round.settings);
  for (std::int64_t place = 0; place < std::ssize(field); ++place) {
    store::RoundEntry entry{field[place].entrant, field[place].submission, place};
    if (std::ranges::count(stage.byes, field[place]) != 0 && !is_cup(round))
      entry.bye_points = round.repeat * table.legs * table.win_points;
    store::put_entry(database, round.id, entry);
  }
  open_stage(database, round, draw, stage);
}

std::optional<Stage> next_stage(Database& database, const Series& round, const StageDraw& draw) {
  const Stage played = store::stages(database, round.id).back();
  if (is_cup(round)) {
    std::vector<std::vector<SeatedEntrant>> tables = decide_ties(database, round);
    return tables.empty() ? std::nullopt : std::optional(draw.after(played, std::move(tables)));
  }
  std::vector<EntrantId> ranking;
  for (const Standing& row : standings(database, round.league, round.id)) ranking.push_back(row.entrant);
  return draw.after(played, ranking);
}

// No next stage is drawn while a result is missing, since a draw can never be taken back.
void close_stage(Database& database, Series& round) {
  if (round.set_aside == 0 && (is_cup(round) || round.played < round.planned)) {
    const StageDraw draw(database, round);
    if (const auto next = next_stage(database, round, draw)) return open_stage(database, round, draw, *next);
    round.planned = round.played;
  }
  close_round(round, Series::Status::finished);
}

}  // namespace

bool must_end_before(const Series& other, const Series& round) {
  return other.kind == Series::Kind::round && other.league == round.league && other.number < round.number &&
         !other.friendly && is_cup(round);
}

std::optional<std::int64_t> awaited_round(Database& database, const Series& round) {
  std::optional<std::int64_t> last;
  if (round.status != Series::Status::waiting) return last;
  for (const Series& other : store::open_series(database)) {
    if (must_end_before(other, round)) last = std::max(last.value_or(0), other.number);
  }
  return last;
}

std::vector<Series> rounds_left_out_of_seeding(Database& database, const Series& round) {
  std::vector<Series> rounds = store::series_of(database, round.league, Series::Kind::round);
  std::erase_if(rounds, [&](const Series& other) {
    return !must_end_before(other, round) || !other.is_incomplete() || other.counts_incomplete;
  });
  return rounds;
}

void enter_in_waiting_rounds(Database& database, const Entrant& entrant, const Submission& submission) {
  if (entrant.status != Entrant::Status::active) return;
  for (const Series& round : store::open_series(database)) {
    if (round.status != Series::Status::waiting || round.league != entrant.league ||
        submission.id > round.last_submission)
      continue;
    const auto is_newer = [&](const store::RoundEntry& entry) {
      return entry.entrant == entrant.id && entry.submission > submission.id;
    };
    if (std::ranges::none_of(store::entries(database, round.id), is_newer))
      store::put_entry(database, round.id, {entrant.id, submission.id});
  }
}

std::vector<Series> advance_rounds(Database& database) {
  const auto is_ready = [&](const Series& series) { return can_advance(database, series); };
  if (std::ranges::none_of(store::open_series(database), is_ready)) return {};
  Transaction transaction(database);
  std::vector<Series> moved;
  for (Series& round : store::open_series(database)) {
    if (!is_ready(round)) continue;
    round.status == Series::Status::waiting ? open_first_stage(database, round) : close_stage(database, round);
    store::update_series(database, round);
    export_season(database, round.league);
    moved.push_back(std::move(round));
  }
  transaction.commit();
  return moved;
}

}  // namespace liga::league
