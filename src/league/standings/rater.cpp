#include "liga/league/standings/rater.hpp"

#include <algorithm>

#include "liga/core/bytes.hpp"
#include "liga/core/log.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/league/standings/standings.hpp"

namespace liga::league {
namespace {

using Steady = std::chrono::steady_clock;

constexpr std::chrono::milliseconds kQuick{15};
constexpr std::chrono::milliseconds kLongestWait{3000};
constexpr std::size_t kMostKept = 64;
constexpr std::size_t kMostKeptPairRows = 256;

// The digest does not depend on the order of the rows, so it is the same before and after they are ranked.
Digest digest_of(const RankedTable& table) {
  std::map<EntrantId, const Standing*> rows;
  for (const Standing& row : table.rows) rows[row.entrant] = &row;
  std::string bytes;
  for (const auto& [id, row] : rows) {
    std::int64_t sum_of_series = 0;
    for (const SeriesId series : table.series_of.at(id)) sum_of_series += number_of(series);
    for (const std::int64_t number :
         {number_of(id), row->matches, row->wins, static_cast<std::int64_t>(2 * row->points),
          std::int64_t{std::llround(row->difference.value())}, sum_of_series})
      put_number(bytes, number);
  }
  return Digest::of(bytes);
}

}  // namespace

Rater::~Rater() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  changed_.notify_all();
  thread_.join();
}

RatedTable Rater::table(Database& database, const StandingsId& table) {
  RankedTable ranked = table_of(database, table, [&](const RankedTable& rows, EntrantId entrant) {
    return taken_from_each(database, rows, entrant);
  });
  const Digest digest = digest_of(ranked);
  const bool in_play = has_play_due(database);
  const Key key(table.league, table.series);

  std::unique_lock lock(mutex_);
  const Cached before = cached_[key];
  if (before.ratings && before.rows == digest) return with_ratings(std::move(ranked), before.ratings);
  if (std::ranges::count(wanted_, key) == 0) wanted_.push_back(key);
  const bool may_lag = before.ratings && in_play;
  blocked_callers_ += may_lag ? 0 : 1;
  changed_.notify_all();
  if (!may_lag || !before.is_slow) {
    changed_.wait_for(lock, may_lag ? kQuick : kLongestWait,
                      [&] { return cached_[key].finished > before.started || cached_[key].rows == digest; });
  }
  blocked_callers_ -= may_lag ? 0 : 1;
  return with_ratings(std::move(ranked), cached_[key].ratings ? cached_[key].ratings : std::make_shared<Ratings>());
}

std::map<EntrantId, PairTotals> Rater::taken_from_each(Database& database, const RankedTable& table,
                                                       EntrantId entrant) {
  if (table.series_for(entrant).size() <= kMostRoundsSummedAfresh)
    return league::taken_from_each(database, table, entrant);
  const Digest digest = digest_of(table);
  {
    const std::lock_guard lock(mutex_);
    if (const auto known = season_pairs_.find(entrant); known != season_pairs_.end() && known->second.first == digest)
      return known->second.second;
  }
  auto taken = league::taken_from_each(database, table, entrant);
  const std::lock_guard lock(mutex_);
  if (season_pairs_.size() == kMostKeptPairRows) season_pairs_.clear();
  season_pairs_[entrant] = {digest, taken};
  return taken;
}

void Rater::work() {
  std::optional<Database> database;
  std::unique_lock lock(mutex_);
  for (;;) {
    changed_.wait(lock, [&] { return closing_ || !wanted_.empty(); });
    if (closing_) return;
    const Key key = wanted_.front();
    wanted_.pop_front();
    const std::int64_t number = ++cached_[key].started;
    lock.unlock();

    const Steady::time_point start = Steady::now();
    RatedTable rated;
    try {
      if (!database) database.emplace(file_, games_);
      rated = rated_table(*database, {key.first, key.second});
    } catch (const std::exception& error) {
      log::warning(std::string("a table could not be rated: ") + error.what());
    }
    const Steady::duration spent = Steady::now() - start;

    lock.lock();
    forget_others(key);
    cached_[key] = {rated.ratings, digest_of(rated), number, number, spent > kQuick};
    changed_.notify_all();
    // A table that changes all the time must not take a core from the bots.
    if (spent > kQuick)
      changed_.wait_for(lock, 9 * spent, [&] { return closing_ || (blocked_callers_ > 0 && !wanted_.empty()); });
  }
}

void Rater::forget_others(const Key& kept) {
  if (cached_.size() <= kMostKept) return;
  for (auto& [key, known] : cached_) {
    if (key != kept) known = {nullptr, {}, known.started, known.finished};
  }
  if (blocked_callers_ == 0) std::erase_if(cached_, [&](const auto& entry) { return entry.first != kept; });
}

}  // namespace liga::league
