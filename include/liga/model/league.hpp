#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "liga/model/game_id.hpp"
#include "liga/model/ids.hpp"
#include "liga/model/settings.hpp"

// Copies of the stored rows of a league, its entrants and its schedules. They are plain values that any thread may use.
namespace liga {

struct League {
  LeagueId id{};
  std::string name;
  GameId game;
  Settings settings;
  bool archived = false;  // an archived league can be read, and takes no more programs or rounds
  bool paused = false;    // none of its fixtures is started
};

struct Entrant {
  // A house entrant stands for a house bot in practice or for the bot of a milestone, and is in no table.
  enum class Status { active, withdrawn, disqualified, house };

  EntrantId id{};
  LeagueId league{};
  std::string name;
  Status status = Status::active;
  std::optional<AccountId> account;  // of the one person who plays as this entrant; a team has none
  std::optional<SubmissionId> current;
  bool is_team = false;
  std::vector<AccountId> members{};  // those who are in the team now

  [[nodiscard]] bool is_owned() const { return account || is_team; }
  [[nodiscard]] std::vector<AccountId> owners() const { return account ? std::vector{*account} : members; }
  [[nodiscard]] bool belongs_to(AccountId who) const { return account == who || std::ranges::count(members, who) != 0; }
};

inline constexpr std::array<std::string_view, 4> kEntrantStatusNames = {"active", "withdrawn", "disqualified", "house"};
constexpr std::string_view name_of(Entrant::Status value) {
  return kEntrantStatusNames[static_cast<std::size_t>(value)];
}

// Makes one round a cup, whatever the league's setting "pairing" is.
struct CupChoice {
  bool is_double = false;
  std::optional<std::int64_t> top{};  // in place of the league's setting "cup_top"

  [[nodiscard]] const char* pairing() const { return is_double ? "double_cup" : "cup"; }
};

// Plans one future round, or a run of them. Days are written 2027-01-15, and are in the league's time zone.
struct Schedule {
  ScheduleId id{};
  LeagueId league{};
  Time first_at;
  Time next_at;
  std::optional<std::string> every;    // the period between rounds, or nothing for a single round
  std::optional<std::string> until;    // the last day
  std::vector<std::string> skipped;    // each is a day, or two days with ".." between them
  std::optional<std::int64_t> repeat;  // fixtures for each table, in place of the league's setting
  bool friendly = false;
  std::optional<CupChoice> cup{};
};

}  // namespace liga
