#pragma once

#include <optional>
#include <string>
#include <vector>

#include "liga/games/rules.hpp"
#include "liga/model/json.hpp"
#include "liga/rating/lead.hpp"
#include "liga/rating/sequential.hpp"

namespace liga::cli {

// Whether the first bot of `liga match` is better than the second, from their records in order.
class Judging {
 public:
  // With `opponents`, the records come in pairs: the first bot against one of them, then the second on the same key.
  Judging(games::Table table, std::vector<std::string> names, std::vector<std::string> opponents,
          std::optional<rating::SequentialTest> test);

  void add(const Record& record);

  [[nodiscard]] bool decided() const { return accepted_.has_value(); }
  // From 0 at the lower bound to 1 at the upper, and in words.
  [[nodiscard]] double between_bounds() const;
  [[nodiscard]] std::string progress() const;

  // "lead" or "difference", and "sprt".
  [[nodiscard]] Json json() const;
  [[nodiscard]] std::string words() const;

 private:
  struct Gains {
    rating::Mean share;  // of the matches, in percent
    rating::Mean score;
  };

  void observe(std::int64_t bin, double share, double score);
  [[nodiscard]] std::int64_t games() const { return opponents_.empty() ? table_.legs : 2 * table_.legs; }
  [[nodiscard]] std::string lead_in_words() const;
  [[nodiscard]] std::string difference_in_words() const;
  [[nodiscard]] std::string test_in_words(const rating::SequentialTest& test) const;

  games::Table table_;
  std::vector<std::string> names_;
  std::vector<std::string> opponents_;
  std::optional<rating::SequentialTest> test_;
  rating::Tally tally_;
  Gains gains_;
  std::vector<Gains> gains_against_;
  std::optional<std::pair<std::int64_t, double>> first_of_pair_;
  std::int64_t fixtures_ = 0;
  std::size_t observations_ = 0;
  double evidence_ = 0;
  std::optional<rating::Hypothesis> accepted_;
};

}  // namespace liga::cli
