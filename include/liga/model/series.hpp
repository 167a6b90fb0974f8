#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "liga/core/hash.hpp"
#include "liga/model/ids.hpp"
#include "liga/model/settings.hpp"

// Copies of stored rows. They are plain values that any thread may use.
namespace liga {

// Fixtures that are played under one set of rules and add up to one table: a round, a ladder, or a league's practice.
struct Series {
  enum class Kind { round, ladder, practice };
  // A round is waiting while uploads that came before its start are being checked. A cup also waits for earlier rounds.
  enum class Status { waiting, playing, finished, cancelled, annulled };

  SeriesId id{};
  LeagueId league{};
  Kind kind = Kind::round;
  std::int64_t number = 0;  // from 1, among the league's series of this kind
  Status status = Status::playing;
  std::optional<Digest> game_version;  // the version of the league's game, if it has a judge
  Settings settings;
  bool friendly = false;
  std::int64_t repeat = 0;
  std::optional<SecretKey> secret;
  std::optional<Digest> commitment;
  bool has_chosen_secret = false;
  SubmissionId last_submission{};  // the newest submission that may play in the series
  std::int64_t planned = 0;        // this and the next two count fixtures
  std::int64_t played = 0;
  std::int64_t set_aside = 0;
  std::string note;  // why the series was cancelled, if Liga cancelled it
  Time started_at;
  std::optional<Time> ended_at;
  bool counts_incomplete = false;  // the organiser lets the round count although fixtures are set aside
  bool chooses = false;            // the ladder chooses its fixtures, or has done, and so ranks by rating

  [[nodiscard]] bool open() const { return status == Status::waiting || status == Status::playing; }
  // Says whether the series has started, and has been neither cancelled nor annulled.
  [[nodiscard]] bool stands() const { return status == Status::playing || status == Status::finished; }
  // Says whether the series ended with fixtures that the host could not play, which left its entrants unequal chances.
  [[nodiscard]] bool is_incomplete() const { return status == Status::finished && set_aside > 0; }
  [[nodiscard]] bool counts_for_season() const {
    return kind == Kind::round && stands() && !friendly && (!is_incomplete() || counts_incomplete);
  }
};

inline constexpr std::array<std::string_view, 3> kSeriesKindNames = {"round", "ladder", "practice"};
constexpr std::string_view name_of(Series::Kind value) { return kSeriesKindNames[static_cast<std::size_t>(value)]; }

inline constexpr std::array<std::string_view, 5> kSeriesStatusNames = {"waiting", "playing", "finished", "cancelled",
                                                                       "annulled"};
constexpr std::string_view name_of(Series::Status value) { return kSeriesStatusNames[static_cast<std::size_t>(value)]; }

// A fixture that was given up because the host could not play it.
struct SetAside {
  SeriesId series{};
  std::int64_t number = 0;
  std::string reason;
};

}  // namespace liga
