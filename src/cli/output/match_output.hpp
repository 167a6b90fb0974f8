#pragma once

#include <string>
#include <vector>

#include "liga/core/files.hpp"
#include "liga/games/game.hpp"
#include "liga/model/json.hpp"
#include "liga/model/match_record.hpp"
#include "liga/model/standing.hpp"

// The destinations of the records that `liga match` plays. The command owns one of each. Their memory does not grow
// with the number of records, and those that write files throw HostError when a write fails.
namespace liga::cli {

// Writes the file that --log names. The file holds only whole fixtures, even when the disk fills.
class LogFile {
 public:
  explicit LogFile(const fs::path& path);
  void add(const games::Game& game, const FixtureRecord& record);

 private:
  fs::path path_;
  Descriptor file_;
  std::int64_t size_ = 0;
};

// Writes one file in `folder` for each bot that wrote to standard error in this match.
void save_standard_error(const fs::path& folder, const Match& match);

// Adds up each bot's results over the matches, and keeps the first few matches and faults to list.
class MatchSummary {
 public:
  explicit MatchSummary(const std::vector<std::string>& names);

  void add(const games::Game& game, const Match& match);
  [[nodiscard]] Json points() const;
  void print(const games::Game& game) const;

 private:
  struct Bot {
    Standing standing;
    ResourceUse resource_use{};  // the sums of the times, except that `slowest` is the maximum
    std::int64_t strikes = 0;
    std::int64_t misreplies = 0;
  };

  std::vector<Bot> bots_;
  std::vector<MatchResult> first_results_;
  std::vector<std::string> faults_;
  std::int64_t matches_ = 0;
};

}  // namespace liga::cli
