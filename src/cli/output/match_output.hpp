#pragma once

#include <optional>
#include <string>
#include <vector>

#include "liga/core/files.hpp"
#include "liga/games/game.hpp"
#include "liga/model/json.hpp"
#include "liga/model/record.hpp"
#include "liga/model/standing.hpp"

// Where the records of `liga match` go. Each takes any number of them in flat memory.
namespace liga::cli {

// The file of --log. It holds whole fixtures only, even when the disk fills.
class LogFile {
 public:
  explicit LogFile(const fs::path& path);
  void add(const games::Game& game, const Record& record);

 private:
  fs::path path_;
  Descriptor file_;
  std::int64_t size_ = 0;
};

// One file in `folder` for each bot that wrote to standard error in this match.
void save_standard_error(const fs::path& folder, const Match& match);

// Text that is printed only once it is whole. Past a small size it waits in a file that has no name.
class Spool {
 public:
  void add(std::string_view text);
  void print();

 private:
  std::string text_;
  Descriptor file_;
};

// The sums over a series, and its first faults.
class Summary {
 public:
  explicit Summary(const std::vector<std::string>& names);

  void add(const games::Game& game, const Match& match);
  [[nodiscard]] Json points() const;
  void print() const;

 private:
  struct Bot {
    Standing standing;
    ResourceUse resource_use{};  // the times added up, but for the slowest answer
    std::int64_t strikes = 0;
    std::int64_t misreplies = 0;
  };

  std::vector<Bot> bots_;
  std::vector<Result> first_;
  std::vector<std::string> faults_;
  std::int64_t matches_ = 0;
};

}  // namespace liga::cli
