#include "liga/league/milestones/attempts.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "liga/league/games/known_games.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/model/json.hpp"
#include "liga/rating/sequential.hpp"
#include "liga/store/insights.hpp"
#include "liga/store/milestones.hpp"
#include "liga/store/submissions.hpp"
#include "liga/store/teams.hpp"

namespace liga::league {
namespace {

using Status = Comparison::Status;

void take_figures(Database& database, const Comparison& attempt, MilestoneProgress& progress) {
  const int legs = game_of(database, attempt).table(attempt.settings).legs;
  double halves = 0;
  for (std::size_t i = 0; i < attempt.results.size(); ++i) halves += attempt.halves_in(i);
  progress.is_playing = attempt.status == Status::playing || attempt.status == Status::stopped;
  progress.fixtures = std::ssize(attempt.results);
  progress.share = halves / (2.0 * legs * static_cast<double>(std::max<std::int64_t>(progress.fixtures, 1)));
}

// Marks the milestones that an entrant had passed by `until`.
void take_passes(Database& database, EntrantId entrant, Time until, std::vector<MilestoneProgress>& all) {
  for (const Comparison& attempt : store::attempts_of(database, entrant)) {
    if (attempt.status != Status::stronger || attempt.started_at > until) continue;
    for (MilestoneProgress& progress : all) {
      if (progress.milestone.id != attempt.milestone || progress.passed_at.value_or(Time::max()) < attempt.started_at)
        continue;
      progress.passed_at = attempt.started_at;
      take_figures(database, attempt, progress);
    }
  }
}

std::vector<MilestoneProgress> no_progress(Database& database, LeagueId league) {
  std::vector<MilestoneProgress> all;
  for (Milestone& milestone : milestones_in_play(database, league)) all.push_back({std::move(milestone)});
  return all;
}

bool passed_anything_during(Database& database, const store::Membership& membership) {
  return std::ranges::any_of(store::attempts_of(database, membership.team), [&](const Comparison& attempt) {
    return attempt.status == Status::stronger && attempt.started_at >= membership.joined_at &&
           attempt.started_at <= membership.left_at;
  });
}

Status status_for(const rating::Histogram& tally, std::int64_t need) {
  const std::optional<bool> passes = rating::ShareTest{static_cast<double>(need) / 100}.passes(tally);
  if (!passes) return Status::playing;
  return *passes ? Status::stronger : Status::not_stronger;
}

}  // namespace

void queue_attempts(Database& database, const Entrant& entrant) {
  const std::vector<Milestone> milestones = milestones_in_play(database, entrant.league);
  if (milestones.empty() || entrant.status != Entrant::Status::active || !entrant.current) return;
  const League league = league_by_id(database, entrant.league);
  const std::optional<Digest> program = store::submission(database, *entrant.current).program;
  if (league.archived || !program) return;
  const std::vector<Comparison> earlier = store::attempts_of(database, entrant.id);
  Comparison attempt{.entrant = entrant.id,
                     .newer = *entrant.current,
                     .game_version = league.game.version,
                     .settings = Settings::of(play_definitions(game_of(database, league)), league.settings),
                     .started_at = time_now()};
  const std::string conditions = fmt::format("{} {} {}", program->hex(), league.game.version.value_or(Digest()).hex(),
                                             dump(json_of(attempt.settings)));
  for (const Milestone& milestone : milestones) {
    const auto passed = [&](const Comparison& each) {
      return each.milestone == milestone.id && each.status == Status::stronger;
    };
    if (std::ranges::any_of(earlier, passed)) continue;
    attempt.milestone = milestone.id;
    attempt.older = milestone.bot;
    attempt.secret = milestone.secret;
    store::add_attempt(database, attempt, Digest::of(fmt::format("{} {}", number_of(milestone.id), conditions)));
  }
}

void queue_attempts(Database& database, const League& league) {
  for (const Entrant& entrant : entrants_in(database, league.id)) queue_attempts(database, entrant);
}

void restart_attempts(Database& database, const League& league) {
  store::delete_open_attempts(database, league.id);
  queue_attempts(database, league);
}

Status status_of_attempt(const Comparison& attempt, int legs) { return status_for(attempt.tally(legs), attempt.need); }

// The test is run again over the stored results, and stops where it would have stopped under the present need. So
// going back to an earlier need gives the earlier marks.
void evaluate_attempts_again(Database& database, MilestoneId milestone) {
  for (const Comparison& attempt : store::attempts_at(database, milestone)) {
    rating::Histogram tally(2 * game_of(database, attempt).table(attempt.settings).legs + 1);
    Status status = Status::playing;
    for (std::size_t i = 0; i < attempt.results.size() && status == Status::playing; ++i) {
      ++tally.at(attempt.halves_in(i));
      status = status_for(tally, attempt.need);
    }
    store::set_attempt_status(database, attempt.id, status);
  }
}

std::vector<MilestoneProgress> progress_of(Database& database, const Entrant& entrant) {
  std::vector<MilestoneProgress> all = no_progress(database, entrant.league);
  if (all.empty()) return all;
  const auto program_of = [&](SubmissionId id) { return store::submission(database, id).program; };
  for (const Comparison& attempt : store::attempts_of(database, entrant.id)) {
    if (!entrant.current || program_of(attempt.newer) != program_of(*entrant.current)) continue;
    for (MilestoneProgress& progress : all) {
      if (progress.milestone.id == attempt.milestone) take_figures(database, attempt, progress);
    }
  }
  take_passes(database, entrant.id, Time::max(), all);
  return all;
}

std::vector<MilestoneProgress> progress_of(Database& database, LeagueId league, const Account& account) {
  const std::optional<Entrant> playing = entrant_of(database, account, league);
  std::vector<MilestoneProgress> all = playing ? progress_of(database, *playing) : no_progress(database, league);
  const auto take_earlier = [&](EntrantId entrant, Time until) {
    if (store::entrant(database, entrant).status != Entrant::Status::disqualified)
      take_passes(database, entrant, until, all);
  };
  if (const auto own = own_entrant_of(database, account.id, league)) take_earlier(own->id, Time::max());
  for (const store::Membership& past : store::memberships_of(database, account.id, league)) {
    if (past.left_at && passed_anything_during(database, past)) take_earlier(past.team, *past.left_at);
  }
  return all;
}

std::vector<Milestone> milestones_in_play(Database& database, LeagueId league) {
  std::vector<Milestone> all = store::milestones(database, league);
  std::erase_if(all, [&](const Milestone& each) {
    return store::submission(database, each.bot).status == Submission::Status::refused;
  });
  return all;
}

std::int64_t attempts_open(Database& database, LeagueId league) {
  return store::count_attempts(database, league, Status::playing) +
         store::count_attempts(database, league, Status::stopped);
}

}  // namespace liga::league
