#pragma once

#include <optional>
#include <set>

#include "liga/model/ids.hpp"

namespace liga::daemon {

// Says which work to do: some submissions, one round with the submissions and rounds that it waits for, or else all
// that is due.
struct WorkScope {
  std::set<SubmissionId> submissions;
  std::optional<SeriesId> round;

  [[nodiscard]] bool is_all_work() const { return submissions.empty() && !round; }
  [[nodiscard]] bool covers(SubmissionId id) const { return submissions.empty() || submissions.contains(id); }
};

}  // namespace liga::daemon
