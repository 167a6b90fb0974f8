#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "liga/core/files.hpp"
#include "liga/league/standings/ratings.hpp"

namespace liga::league {

// Computes ratings on a thread and a connection of its own, and caches the latest for each table. The web server owns
// one, and any thread may call it. If a table cannot be rated, it logs the cause and treats everyone as unrated.
class Rater {
 public:
  // `file` is the database to read. `games` must outlive the rater.
  Rater(fs::path file, const games::Catalogue& games) : file_(std::move(file)), games_(games) {}
  ~Rater();

  // Reads the rows from `database` now. During play, the ratings of a large table may be a few seconds older than its
  // rows.
  RatedTable table(Database& database, const StandingsId& table);
  // Returns what league::taken_from_each() does. The answer for a long season is cached until its rows change.
  std::map<EntrantId, PairTotals> taken_from_each(Database& database, const RankedTable& table, EntrantId entrant);

 private:
  using Key = std::pair<LeagueId, std::optional<SeriesId>>;

  struct Cached {
    std::shared_ptr<const Ratings> ratings;
    Digest rows;  // of the rows for which the ratings were computed
    std::int64_t started = 0;
    std::int64_t finished = 0;
    bool is_slow = false;
  };

  void work();
  void forget_others(const Key& kept);

  fs::path file_;
  const games::Catalogue& games_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::map<Key, Cached> cached_;
  std::map<EntrantId, std::pair<Digest, std::map<EntrantId, PairTotals>>> season_pairs_;  // with the digest of the rows
  std::deque<Key> wanted_;
  int blocked_callers_ = 0;  // callers that will wait for a slow table
  bool closing_ = false;
  std::thread thread_{[this] { work(); }};
};

}  // namespace liga::league
