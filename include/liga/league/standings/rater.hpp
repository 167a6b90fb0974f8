#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "liga/core/files.hpp"
#include "liga/league/standings/ratings.hpp"

namespace liga::league {

// Works out ratings on a thread and a connection of its own, and keeps the last of each table. Any thread may call it.
class Rater {
 public:
  // `file` is the database to read. It borrows `games`.
  Rater(fs::path file, const games::Catalogue& games) : file_(std::move(file)), games_(games) {}
  Rater(const Rater&) = delete;
  Rater& operator=(const Rater&) = delete;
  ~Rater();

  // The rows are read from `database` now. While fixtures are being played, the ratings of a large table may be a few
  // seconds older than they are.
  RatedTable table(Database& database, const TableChoice& table);
  // As the function of that name. The answer for a long season is kept until its rows change.
  std::map<EntrantId, PairTotals> taken_from_each(Database& database, const Table& table, EntrantId entrant);

 private:
  using Key = std::pair<LeagueId, std::optional<SeriesId>>;

  struct Known {
    std::shared_ptr<const Ratings> ratings;
    Digest rows;  // of those that the ratings go with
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
  std::map<Key, Known> known_;
  std::map<EntrantId, std::pair<Digest, std::map<EntrantId, PairTotals>>> season_pairs_;  // with the digest of the rows
  std::deque<Key> wanted_;
  int hurried_ = 0;  // callers that will wait for a slow table
  bool closing_ = false;
  std::thread thread_{[this] { work(); }};
};

}  // namespace liga::league
