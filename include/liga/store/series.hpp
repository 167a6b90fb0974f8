#pragma once

#include <optional>
#include <string>
#include <vector>

#include "liga/core/hash.hpp"
#include "liga/model/ids.hpp"
#include "liga/model/settings.hpp"
#include "liga/store/database.hpp"

namespace liga::store {

// Fixtures that are played under one set of rules and add up to one table: a round, a ladder, or a league's practice.
struct Series {
  enum class Kind { round, ladder, practice };
  // A round is waiting while uploads that came before its start are still being checked.
  enum class Status { waiting, playing, finished, cancelled, annulled };

  SeriesId id{};
  LeagueId league{};
  Kind kind = Kind::round;
  std::int64_t number = 0;  // from 1, among the league's series of this kind
  Status status = Status::playing;
  Settings settings;
  bool friendly = false;
  std::int64_t repeat = 0;
  std::optional<Key> secret;
  std::optional<Digest> commitment;
  bool seeded = false;
  SubmissionId last_submission{};  // the newest that may play in it
  std::int64_t planned = 0;        // these three count fixtures
  std::int64_t played = 0;
  std::int64_t set_aside = 0;
  std::string note;  // why it was cancelled, if Liga did that
  Time started_at;
  std::optional<Time> ended_at;
  bool counts_incomplete = false;  // the organiser lets it count although fixtures are set aside

  [[nodiscard]] bool open() const { return status == Status::waiting || status == Status::playing; }
  // It has been neither cancelled nor annulled.
  [[nodiscard]] bool stands() const { return status == Status::playing || status == Status::finished; }
  // It has ended with fixtures that the host could not play, so its entrants have not had equal chances.
  [[nodiscard]] bool is_incomplete() const { return status == Status::finished && set_aside > 0; }
  [[nodiscard]] bool counts_for_season() const {
    return kind == Kind::round && stands() && !friendly && (!is_incomplete() || counts_incomplete);
  }
};

std::string_view name_of(Series::Kind kind);
std::string_view name_of(Series::Status status);

// Gives it its id and the next number.
void add_series(Database& database, Series& series);
// Its status, plan, note and end, and whether it counts while incomplete.
void update_series(Database& database, const Series& series);
Series series(Database& database, SeriesId id);
// In order of number.
std::vector<Series> series_of(Database& database, LeagueId league, Series::Kind kind);
// Of every league and kind, oldest first.
std::vector<Series> open_series(Database& database);
// Those whose fixtures set aside still wait for the organiser to retry them, or to accept or annul the round.
std::vector<Series> series_with_fixtures_set_aside(Database& database);
SubmissionId newest_submission(Database& database);

// An entrant in a round.
struct Entry {
  EntrantId entrant{};
  SubmissionId submission{};
  std::int64_t place = 0;  // in the order from which the first stage was drawn
  std::optional<std::int64_t> bye_points;
};

// Adds or replaces.
void put_entry(Database& database, SeriesId round, const Entry& entry);
// In order of place.
std::vector<Entry> entries(Database& database, SeriesId round);

}  // namespace liga::store
