#include "rounds/freezing.hpp"

#include <algorithm>
#include <map>
#include <span>

#include "rounds/draw.hpp"
#include "liga/league/standings.hpp"

namespace liga::league {
namespace {

using store::Entry;

bool is_ready(Database& database, const Series& round) {
  return round.status == Series::Status::waiting &&
         std::ranges::none_of(store::undecided_submissions(database), [&](const Submission& submission) {
           const Entrant entrant = store::entrant(database, submission.entrant);
           if (entrant.status == Entrant::Status::house)
             return std::ranges::count(store::entries(database, round.id), submission.id, &Entry::submission) != 0;
           return submission.id <= round.last_submission && !submission.try_only && entrant.league == round.league &&
                  entrant.status == Entrant::Status::active;
         });
}

SwissHistory history_of(std::span<const std::vector<Entry>> rounds, const std::vector<Entry>& field) {
  std::map<EntrantId, std::size_t> index;
  for (std::size_t i = 0; i < field.size(); ++i) index[field[i].entrant] = i;
  SwissHistory history;
  for (const std::vector<Entry>& entries : rounds) {
    for (std::size_t place = 0; place < entries.size(); place += 2) {
      const auto first = index.find(entries[place].entrant);
      if (first == index.end()) continue;
      if (place + 1 == entries.size()) {
        history.had_bye.insert(first->second);
      } else if (const auto second = index.find(entries[place + 1].entrant); second != index.end()) {
        history.met.insert(std::minmax(first->second, second->second));
      }
    }
  }
  return history;
}

void sort_by_season(Database& database, LeagueId league, std::vector<Entry>& field) {
  std::map<EntrantId, std::int64_t> rank;
  for (const Standing& row : standings(database, league)) rank[row.entrant] = row.rank;
  std::ranges::stable_sort(field, {}, [&](const Entry& entry) { return rank[entry.entrant]; });
}

// Where no pairing without a repeat is left, the oldest rounds are forgotten until one is.
std::vector<Entry> in_swiss_order(Database& database, const Series& round, const std::vector<Entry>& field) {
  std::vector<std::vector<Entry>> earlier;
  for (const Series& other : store::series_of(database, round.league, Series::Kind::round)) {
    if (other.stands() && other.friendly == round.friendly && pairing_of(other) == Pairing::swiss)
      earlier.push_back(store::entries(database, other.id));
  }
  for (std::span<const std::vector<Entry>> remembered = earlier;; remembered = remembered.subspan(1)) {
    const auto order = swiss_order(field.size(), history_of(remembered, field));
    if (!order) continue;
    std::vector<Entry> ordered;
    for (const std::size_t index : *order) ordered.push_back(field[index]);
    return ordered;
  }
}

void freeze(Database& database, Series round) {
  std::vector<Entry> field = store::entries(database, round.id);
  std::erase_if(field, [&](const Entry& entry) {
    return store::entrant(database, entry.entrant).status == Entrant::Status::house;
  });
  if (field.size() < 2) {
    round.status = Series::Status::cancelled;
    round.note = "fewer than two entrants had an admitted program";
    round.ended_at = time_now();
    return store::update_series(database, round);
  }
  if (pairing_of(round) != Pairing::all) sort_by_season(database, round.league, field);
  if (pairing_of(round) == Pairing::swiss) {
    field = in_swiss_order(database, round, field);
    const games::Table table = games::named(store::league(database, round.league).game).rules(round.settings)->table();
    if (field.size() % 2 == 1) field.back().bye_points = round.repeat * table.legs * table.win_points;
  }
  for (std::size_t place = 0; place < field.size(); ++place) {
    field[place].place = static_cast<std::int64_t>(place);
    store::put_entry(database, round.id, field[place]);
  }
  round.status = Series::Status::playing;
  round.planned = Draw(database, round).planned();
  store::update_series(database, round);
}

}  // namespace

void enter_in_waiting_rounds(Database& database, const Entrant& entrant, const Submission& submission) {
  if (entrant.status != Entrant::Status::active) return;
  for (const Series& round : store::open_series(database)) {
    if (round.status != Series::Status::waiting || round.league != entrant.league ||
        submission.id > round.last_submission)
      continue;
    const auto is_newer = [&](const Entry& entry) {
      return entry.entrant == entrant.id && entry.submission > submission.id;
    };
    if (std::ranges::none_of(store::entries(database, round.id), is_newer))
      store::put_entry(database, round.id, {entrant.id, submission.id});
  }
}

bool any_round_is_ready(Database& database) {
  return std::ranges::any_of(store::open_series(database),
                             [&](const Series& round) { return is_ready(database, round); });
}

void freeze_ready_rounds(Database& database) {
  for (const Series& round : store::open_series(database)) {
    if (is_ready(database, round)) freeze(database, round);
  }
}

}  // namespace liga::league
