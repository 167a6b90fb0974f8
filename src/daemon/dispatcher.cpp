#include "dispatcher.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "liga/core/log.hpp"
#include "liga/core/message.hpp"
#include "liga/core/spelling.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/league/matches/played_fixtures.hpp"
#include "liga/league/rounds/round_lifecycle.hpp"
#include "liga/league/standings/standings.hpp"
#include "liga/store/blobs.hpp"
#include "liga/store/fixtures.hpp"
#include "liga/store/submissions.hpp"

namespace liga::daemon {
namespace {

using std::chrono::milliseconds;

constexpr milliseconds kBetweenCommits{100};
constexpr milliseconds kQuickFixture{200};
constexpr milliseconds kBetweenExports{1000};
constexpr std::chrono::hours kTrustCacheFor{1};

}  // namespace

void Dispatcher::refresh() {
  queue_.refresh();
  if (scope_.everything()) comparisons_.refresh();
  bots_.clear();
}

// A spare fixture for each slot keeps it from waiting on this thread, but a slow one would keep a newcomer waiting.
std::size_t Dispatcher::wanted_in_play() const {
  const bool quick =
      usual_time_ > milliseconds() && usual_time_ < kQuickFixture && Steady::now() - ended_at_ < kQuickFixture;
  return player_.slots() * (quick ? 2 : 1) + player_.held();
}

void Dispatcher::start_more() {
  for (auto entry = jobs_.begin(); resting_ > 0 && entry != jobs_.end(); ++entry) {
    if (entry->second.stage == Job::Stage::resting && entry->second.since <= Steady::now())
      start(entry->first, entry->second);
  }
  while (playing_ < wanted_in_play()) {
    auto turn = queue_.next(resting_leagues());
    if (!turn) return start_comparing();
    Job& job = jobs_.emplace(++tickets_, Job{std::move(*turn)}).first->second;
    ++resting_;
    start(tickets_, job);
  }
}

// While a void fixture waits for its next try, its league starts nothing new, since that would most likely fail too.
// The other leagues go on.
std::set<LeagueId> Dispatcher::resting_leagues() const {
  std::set<LeagueId> leagues;
  for (auto entry = jobs_.begin(); resting_ > 0 && entry != jobs_.end(); ++entry) {
    if (entry->second.stage == Job::Stage::resting) leagues.insert(entry->second.turn.league);
  }
  return leagues;
}

// They leave a slot free where there are several, so that whatever comes next need not wait.
void Dispatcher::start_comparing() {
  const std::size_t slots = player_.slots();
  while (playing_ + comparing_.size() < std::max<std::size_t>(slots, 2) - 1 && slots > 0) {
    auto turn = comparisons_.next();
    if (!turn) return;
    try {
      player_.start(fixture_for(turn->pending, turn->league, turn->settings, ++tickets_));
      comparing_.try_emplace(tickets_, std::move(*turn), Steady::now());
    } catch (const Error& error) {
      return comparisons_.take(*turn, Void{error.what()}, {});
    }
  }
}

Fixture Dispatcher::fixture_for(const store::PendingFixture& pending, LeagueId league, const Settings& settings,
                                std::int64_t ticket) {
  const games::Game& game = database_.games().named(store::league(database_, league).game);
  Fixture fixture{pending.number,         game.name, game.settings_for(settings, pending.seats.size()), pending.key, {},
                  Limits::from(settings), ticket};
  for (const Seating& seat : pending.seats) fixture.bots.push_back(bot_for(seat));
  return fixture;
}

void Dispatcher::start(std::int64_t ticket, Job& job) {
  const store::PendingFixture& pending = job.turn.pending;
  const Series* series = queue_.series(pending.series);
  if (series == nullptr) {
    // Storing it will find that it is no longer wanted.
    job.outcome = Void{};
    job.stage = Job::Stage::ended;
    --resting_;
    return;
  }
  try {
    Fixture fixture = fixture_for(pending, series->league, series->settings, ticket);
    job.bots = names_of(fixture.bots);
    player_.start(std::move(fixture));
  } catch (const LastingHostError&) {
    throw;
  } catch (const Error& error) {
    --resting_;
    return spoil(job, {error.what()});
  }
  job.stage = Job::Stage::playing;
  job.since = Steady::now();
  --resting_;
  ++playing_;
}

Bot Dispatcher::bot_for(const Seating& seat) {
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

void Dispatcher::spoil(Job& job, const Void& spoiled) {
  in_cache_.clear();
  ++counts_.voids;
  job.voids += spoiled.lasting ? 0 : 1;
  const bool given_up = job.voids >= kMostVoids;
  job.outcome = spoiled;
  job.stage = given_up ? Job::Stage::ended : Job::Stage::resting;
  job.since = Steady::now() + delay_after_void(job.voids);
  resting_ += given_up ? 0 : 1;
  if (spoiled.lasting) return;
  log::warning(fmt::format("fixture {} is void, and {}: {}", job.turn.pending.number,
                           given_up ? "is set aside" : "will be played again", spoiled.reason));
}

void Dispatcher::collect(milliseconds patience) {
  std::optional<std::string> lasting;
  for (EndedFixture& played : player_.collect(patience)) {
    if (auto compared = comparing_.extract(played.fixture.ticket)) {
      comparisons_.take(compared.mapped().first, played.outcome, Steady::now() - compared.mapped().second);
      if (const auto* spoiled = std::get_if<Void>(&played.outcome); spoiled != nullptr && spoiled->lasting)
        lasting = spoiled->reason;
      continue;
    }
    Job& job = jobs_.at(played.fixture.ticket);
    const auto crowding =
        std::max(static_cast<double>(playing_--) / static_cast<double>(std::max<std::size_t>(player_.slots(), 1)), 1.0);
    if (const auto* spoiled = std::get_if<Void>(&played.outcome)) {
      spoil(job, *spoiled);
      if (spoiled->lasting) lasting = spoiled->reason;
      continue;
    }
    ended_at_ = Steady::now();
    queue_.charge(job.turn, ended_at_ - job.since);
    const std::chrono::duration<double> time = (ended_at_ - job.since) / crowding;
    usual_time_ = usual_time_ == milliseconds() ? time : 0.95 * usual_time_ + 0.05 * time;
    job.outcome = std::move(played.outcome);
    job.stage = Job::Stage::ended;
  }
  if (lasting) throw LastingHostError(*lasting);
}

void Dispatcher::store(When when) {
  const bool any_ended = jobs_.size() > playing_ + resting_;
  if (any_ended && (when == When::now || playing_ == 0 || Steady::now() - stored_at_ >= kBetweenCommits))
    store_ended_jobs();
  comparisons_.store();
}

// A stage closes in the same commit as its last fixture, so no kill can come between them.
void Dispatcher::store_ended_jobs() {
  const auto has_ended = [](const auto& entry) { return entry.second.stage == Job::Stage::ended; };
  store::Transaction transaction(database_);
  bool all_recorded = true;
  for (const auto& [ticket, job] : jobs_) {
    if (job.stage != Job::Stage::ended) continue;
    all_recorded = league::store_outcome(database_, job.turn.pending, job.outcome) && all_recorded;
    if (!job.turn.pending.id) seasons_to_export_.insert(job.turn.league);
  }
  const std::vector<Series> moved = league::advance_rounds(database_);
  export_seasons();
  transaction.commit();

  stored_at_ = Steady::now();
  for (const auto& entry : jobs_) {
    if (has_ended(entry)) release(entry.second);
  }
  std::erase_if(jobs_, has_ended);
  if (!moved.empty() || !all_recorded) queue_.refresh();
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
  queue_.release(job.turn);
  const auto* record = std::get_if<Record>(&job.outcome);
  if (record == nullptr) return;
  ++counts_.fixtures;
  for (const Match& match : *record) {
    for (const BotResult& bot : match.result.bots) {
      if (bot.fault) ++counts_.faults[bot.fault->kind];
    }
  }
}

Activity Dispatcher::activity() const {
  Activity activity = counts_;
  activity.worker_pool = player_.worker_pool();
  const std::size_t slots = player_.slots();
  if (usual_time_ > milliseconds()) activity.fixtures_a_second = static_cast<double>(slots) / usual_time_.count();
  for (const auto& [ticket, job] : jobs_) {
    if (job.stage != Job::Stage::playing || activity.running.size() == slots) continue;
    activity.running.push_back({job.turn.pending.series, job.turn.pending.number, job.bots});
  }
  return activity;
}

}  // namespace liga::daemon
