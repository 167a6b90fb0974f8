#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "liga/core/hash.hpp"
#include "liga/model/ids.hpp"
#include "liga/model/settings.hpp"

namespace liga {

// A copy of the stored row of a sequential test of one submission against another. The test's matches are not kept. It
// is a plain value that any thread may use.
//
// An attempt at a milestone is a comparison too. Its `older` is the milestone's bot, and "stronger" means passed.
struct Comparison {
  enum class Status { playing, stronger, not_stronger, undecided, stopped };

  ComparisonId id{};
  EntrantId entrant{};
  SubmissionId newer{};
  SubmissionId older{};
  std::optional<Digest> game_version;  // the version of the league's game, if it has a judge
  Settings settings;
  SecretKey secret;
  Status status = Status::playing;
  std::string results;  // one character for each fixture in order: '0' plus the halves that the newer took
  std::int64_t spent_ms = 0;
  Time started_at;
  std::optional<MilestoneId> milestone{};
  std::int64_t need = 0;  // of the milestone

  // Returns the halves that the newer took in a fixture, counted from 0.
  [[nodiscard]] int halves_in(std::size_t fixture) const { return results[fixture] - '0'; }
  // Counts the first `fixtures` fixtures by the halves that the newer took, from none to two for each leg.
  [[nodiscard]] std::vector<std::int64_t> tally(int legs, std::size_t fixtures = std::string::npos) const {
    std::vector<std::int64_t> counts(2 * legs + 1);
    for (std::size_t i = 0; i < std::min(fixtures, results.size()); ++i) ++counts.at(halves_in(i));
    return counts;
  }
};

inline constexpr std::array<std::string_view, 5> kComparisonStatusNames = {"playing", "stronger", "not stronger",
                                                                           "undecided", "stopped"};
constexpr std::string_view name_of(Comparison::Status value) {
  return kComparisonStatusNames[static_cast<std::size_t>(value)];
}

}  // namespace liga
