#include "dispatcher.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "liga/core/log.hpp"
#include "liga/core/message.hpp"
#include "liga/core/spelling.hpp"
#include "liga/league/games/known_games.hpp"
#include "liga/league/ladder/chosen_fixtures.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/league/matches/played_fixtures.hpp"
#include "liga/league/rounds/round_lifecycle.hpp"
#include "liga/league/standings/standings.hpp"
#include "liga/store/blobs.hpp"
#include "liga/store/submissions.hpp"

namespace liga::daemon {
namespace {

using std::chrono::milliseconds;

constexpr milliseconds kBetweenCommits{100};
constexpr milliseconds kQuickFixture{200};
constexpr milliseconds kBetweenExports{1000};
constexpr std::chrono::seconds kChosenAhead{5};
constexpr std::chrono::hours kTrustCacheFor{1};
// After this many, the series' other waiting fixtures are set aside unplayed, so that a judge that hangs does not keep
// the slots from other leagues.
constexpr int kMostJudgeFailuresInARow = 3;
constexpr std::size_t kMostUnstored = 1000;

}  // namespace

void Dispatcher::refresh() {
  queue_.refresh();
  if (scope_.is_all_work()) comparisons_.refresh();
  bots_.clear();
  paused_.clear();
  for (const League& league : store::leagues(database_)) {
    if (league.paused) paused_.insert(league.id);
  }
}

// A spare fixture for each slot saves the slot from waiting for this thread. Slow fixtures get no spares, since those
// would keep a newcomer waiting.
std::size_t Dispatcher::wanted_in_play() const {
  const bool quick =
      usual_time_ > milliseconds() && usual_time_ < kQuickFixture && Steady::now() - ended_at_ < kQuickFixture;
  return player_.slots() * (quick ? 2 : 1) + player_.held();
}

// Choosing takes time, so a ladder chooses for some seconds ahead, but no further, as a newcomer waits for that.
std::int64_t Dispatcher::wanted_on_ladder(std::chrono::duration<double> fixture_time) const {
  const double for_a_slot = fixture_time > milliseconds() ? kChosenAhead / fixture_time : 0;
  return std::llround(static_cast<double>(std::max<std::size_t>(player_.slots(), 1)) *
                      std::clamp(for_a_slot, 4.0, 500.0));
}

bool Dispatcher::has_more() const {
  return playing() || !delayed_.empty() || !ended_.empty() ||
         (player_.slots() > 0 && (queue_.has_more(paused_) || comparisons_.has_more(paused_)));
}

void Dispatcher::start_more(std::size_t cores_checking) {
  while (!delayed_.empty() && delayed_.begin()->first <= Steady::now())
    start(std::move(delayed_.extract(delayed_.begin()).mapped()));
  while (playing_.size() < wanted_in_play() && ended_.size() < kMostUnstored) {
    std::optional<QueuedFixture> next = next_fixture(cores_checking);
    if (!next) return;
    start({std::move(*next)});
  }
}

// While a void fixture waits for its next try, its league starts nothing new, since that would most likely fail too.
// A comparison's void holds back only comparisons. Comparisons come last, and leave one of several slots free, so that
// the next fixture of a league need not wait. Attempts at milestones also get every third turn, or a busy ladder would
// keep a class from its marks.
std::optional<QueuedFixture> Dispatcher::next_fixture(std::size_t cores_checking) {
  std::set<LeagueId> held = paused_;
  std::set<LeagueId> held_for_comparisons = paused_;
  for (const auto& [time, job] : delayed_) {
    held_for_comparisons.insert(job.league);
    if (!job.is_comparison()) held.insert(job.league);
  }
  const std::size_t slots = player_.slots();
  const bool has_idle_slot = cores_checking == 0 || playing_.size() + cores_checking < slots;
  const auto next_attempt = [&] {
    return has_idle_slot ? comparisons_.next(held_for_comparisons, ComparisonQueue::Among::attempts) : std::nullopt;
  };
  if (auto next = tickets_ % 3 == 2 ? next_attempt() : std::nullopt) return next;
  if (auto next = queue_.next(held, has_idle_slot ? FixtureQueue::Ladders::go_on : FixtureQueue::Ladders::wait))
    return next;
  if (slots == 0 || !has_idle_slot || playing_.size() + 1 >= std::max<std::size_t>(slots, 2)) return next_attempt();
  return comparisons_.next(held_for_comparisons, ComparisonQueue::Among::all);
}

// Returns the fixture with no bots, or nothing if the job's series or comparison is no longer being played.
std::optional<Fixture> Dispatcher::fixture_of(const Job& job) {
  const auto under_rules_of = [&](const auto* owner) -> std::optional<Fixture> {
    if (owner == nullptr) return std::nullopt;
    const games::Game& game = league::game_of(database_, *owner);
    return Fixture{.number = job.pending.number,
                   .game = game.id(),
                   .rules = game.settings_for(owner->settings, job.pending.seats.size()),
                   .key = job.pending.key,
                   .limits = Limits::from(owner->settings)};
  };
  return job.is_comparison() ? under_rules_of(comparisons_.comparison(std::get<ComparisonId>(job.claimant)))
                             : under_rules_of(queue_.series(job.pending.series));
}

void Dispatcher::start(Job job) {
  const auto failures = judge_failures_.find(job.pending.series);
  if (failures != judge_failures_.end() && failures->second >= kMostJudgeFailuresInARow)
    return finish(std::move(job), VoidReason{"the game's judge had failed several times in a row"});
  try {
    std::optional<Fixture> fixture = fixture_of(job);
    if (!fixture) return finish(std::move(job), VoidReason{});
    fixture->ticket = ++tickets_;
    for (const SeatedEntrant& seat : job.pending.seats) fixture->bots.push_back(bot_for(seat));
    job.bots = names_of(fixture->bots);
    player_.start(std::move(*fixture));
  } catch (const LastingHostError&) {
    delayed_.emplace(Steady::now(), std::move(job));
    throw;
  } catch (const Error& error) {
    return retry_or_give_up(std::move(job), {error.what()});
  }
  job.started_at = Steady::now();
  playing_.emplace(tickets_, std::move(job));
}

Bot Dispatcher::bot_for(const SeatedEntrant& seat) {
  auto known = bots_.find(seat.submission);
  if (known == bots_.end()) {
    const std::string name = store::entrant(database_, seat.entrant).name;
    const auto program = store::submission(database_, seat.submission).program;
    if (!program) throw HostError("the program of " + name + " has been deleted");
    known = bots_.emplace(seat.submission, Bot{name, *program}).first;
  }
  const Digest& program = known->second.program;
  const auto seen = in_cache_.find(program.hex());
  if (seen == in_cache_.end() || Steady::now() - seen->second > kTrustCacheFor) {
    if (!resources_.programs.get(program))
      resources_.programs.put(Program::unpack(store::get_blob(database_, program)));
    in_cache_[program.hex()] = Steady::now();
  }
  return known->second;
}

void Dispatcher::retry_or_give_up(Job job, const VoidReason& spoiled) {
  in_cache_.clear();
  job.voids = spoiled.judge_failure ? kMostVoids : job.voids + (spoiled.lasting ? 0 : 1);
  if (spoiled.judge_failure && !job.is_comparison()) ++judge_failures_[job.pending.series];
  const bool given_up = job.voids >= kMostVoids;
  counts_.voids += job.is_comparison() ? 0 : 1;
  if (!spoiled.lasting && !job.is_comparison()) {
    log::warning(fmt::format("fixture {} is void, and {}: {}", job.pending.number,
                             given_up ? "is set aside" : "will be played again", spoiled.reason));
  }
  if (given_up) return finish(std::move(job), spoiled);
  const Steady::time_point next_try = Steady::now() + delay_after_void(job.voids);
  delayed_.emplace(next_try, std::move(job));
}

// A comparison counts its result at once, so that it starts no fixture after it has reached a conclusion.
void Dispatcher::finish(Job job, std::variant<FixtureRecord, VoidReason> outcome) {
  if (job.is_comparison()) return comparisons_.count(job, outcome, Steady::now() - job.started_at);
  job.outcome = std::move(outcome);
  ended_.push_back(std::move(job));
}

void Dispatcher::collect(milliseconds patience) {
  std::optional<std::string> lasting;
  for (EndedFixture& played : player_.collect(patience)) {
    const double slots = static_cast<double>(std::max<std::size_t>(player_.slots(), 1));
    const double fixtures_per_slot = std::max(static_cast<double>(playing_.size()) / slots, 1.0);
    Job job = std::move(playing_.at(played.fixture.ticket));
    playing_.erase(played.fixture.ticket);
    if (const auto* spoiled = std::get_if<VoidReason>(&played.outcome)) {
      if (spoiled->lasting) lasting = spoiled->reason;
      retry_or_give_up(std::move(job), *spoiled);
      continue;
    }
    if (!job.is_comparison()) {
      judge_failures_.erase(job.pending.series);
      ended_at_ = Steady::now();
      job.time = ended_at_ - job.started_at;
      queue_.charge(job, job.time);
      const std::chrono::duration<double> time = job.time / fixtures_per_slot;
      usual_time_ = usual_time_ == milliseconds() ? time : 0.95 * usual_time_ + 0.05 * time;
    }
    finish(std::move(job), std::move(played.outcome));
  }
  if (lasting) throw LastingHostError(*lasting);
}

void Dispatcher::store(When when) {
  if (!ended_.empty() && (when == When::now || !playing() || Steady::now() - stored_at_ >= kBetweenCommits))
    store_ended_jobs();
  comparisons_.store();
}

// A stage closes, and a ladder gets its next fixtures, in the same commit as the results that lead to that, so no kill
// can come between them.
void Dispatcher::store_ended_jobs() {
  store::Transaction transaction(database_);
  bool must_refresh = false;
  std::map<LeagueId, Steady::duration> ladder_times;  // the longest fixture of each ladder that has had one end
  for (const Job& job : ended_) {
    must_refresh = !league::store_outcome(database_, job.pending, job.outcome) || must_refresh;
    if (!job.pending.id) seasons_to_export_.insert(job.league);
    if (const Series* series = queue_.series(job.pending.series);
        series != nullptr && series->kind == Series::Kind::ladder)
      ladder_times[job.league] = std::max(ladder_times[job.league], job.time);
  }
  for (const League& league : ladder_times.empty() ? std::vector<League>() : store::leagues(database_)) {
    if (const auto time = ladder_times.find(league.id); time != ladder_times.end())
      must_refresh =
          league::queue_chosen_fixtures(database_, league.id, wanted_on_ladder(time->second)) || must_refresh;
  }
  const std::vector<Series> moved = league::advance_rounds(database_);
  export_seasons();
  transaction.commit();

  stored_at_ = Steady::now();
  for (const Job& job : std::exchange(ended_, {})) release(job);
  if (!moved.empty() || must_refresh) queue_.refresh();
  // A series that has nothing left to set aside starts afresh, for whatever is queued or retried later.
  std::erase_if(judge_failures_, [&](const auto& entry) {
    const auto series = store::find_series(database_, entry.first);
    return !series || series->played + series->set_aside >= series->planned || !series->open();
  });
  for (const Series& round : moved) {
    if (round.status != Series::Status::finished) continue;
    const std::string which = fmt::format("round {} of {}", round.number, store::league(database_, round.league).name);
    round.is_incomplete()
        ? log::warning(fmt::format("{} has ended with {} set aside", which, counted(round.set_aside, "fixture")))
        : log::info(fmt::format("{} has finished: {}", which, counted(round.played, "fixture")));
  }
}

// While a round is being played, ranking its season for the sqlite3 shell takes at most a fiftieth of this thread's
// time.
void Dispatcher::export_seasons() {
  const Steady::time_point start = Steady::now();
  if (seasons_to_export_.empty() || start < next_export_) return;
  for (const League& league : store::leagues(database_)) {
    if (seasons_to_export_.contains(league.id)) league::export_season(database_, league.id);
  }
  seasons_to_export_.clear();
  next_export_ = start + std::max<Steady::duration>(kBetweenExports, 50 * (Steady::now() - start));
}

void Dispatcher::release(const Job& job) {
  queue_.release(job);
  const auto* record = std::get_if<FixtureRecord>(&job.outcome);
  if (record == nullptr) return;
  ++counts_.fixtures;
  for (const Match& match : *record) {
    for (const BotResult& bot : match.result.bots) {
      if (bot.fault) ++counts_.faults[bot.fault->kind];
    }
  }
}

league::Activity Dispatcher::activity() const {
  league::Activity activity = counts_;
  activity.worker_pool = player_.worker_pool();
  const std::size_t slots = player_.slots();
  if (usual_time_ > milliseconds()) activity.fixtures_a_second = static_cast<double>(slots) / usual_time_.count();
  for (const auto& [ticket, job] : playing_) {
    if (job.is_comparison() || activity.running.size() == slots) continue;
    activity.running.push_back({job.pending.series, job.pending.number, job.bots});
  }
  return activity;
}

}  // namespace liga::daemon
