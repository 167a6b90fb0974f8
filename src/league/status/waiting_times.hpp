#pragma once

#include <map>
#include <vector>

#include "liga/league/status/activity.hpp"
#include "liga/model/submission.hpp"

namespace liga::league {

struct WaitingSubmission {
  SubmissionId id{};
  EntrantId entrant{};
  LeagueId league{};
};

// Estimates the seconds until each verdict, by sharing out the cores as the daemon does. `waiting` is oldest first.
std::map<SubmissionId, double> seconds_until_verdicts(const std::vector<WaitingSubmission>& waiting,
                                                      const Activity::Checking& checking);

}  // namespace liga::league
