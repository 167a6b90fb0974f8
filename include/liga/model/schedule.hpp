#pragma once

#include <optional>
#include <string>
#include <vector>

#include "liga/model/ids.hpp"

namespace liga {

// A copy of the stored row that plans one future round, or a run of them. Days are written 2027-01-15, and are in the
// league's time zone. It is a plain value that any thread may use.
struct Schedule {
  ScheduleId id{};
  LeagueId league{};
  Time first_at;
  Time next_at;
  std::optional<std::string> every;    // the period between rounds, or nothing for a single round
  std::optional<std::string> until;    // the last day
  std::vector<std::string> skipped;    // each is a day, or two days with ".." between them
  std::optional<std::int64_t> repeat;  // fixtures for each table, in place of the league's setting
  bool friendly = false;
};

}  // namespace liga
