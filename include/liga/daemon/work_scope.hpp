#pragma once

#include <optional>

#include "liga/model/ids.hpp"

namespace liga::daemon {

// Says which work to do: one submission, one round with the submissions that it waits for, or else all that is due.
struct WorkScope {
  std::optional<SubmissionId> submission;
  std::optional<SeriesId> round;

  [[nodiscard]] bool is_all_work() const { return !submission && !round; }
};

}  // namespace liga::daemon
