#pragma once

#include <optional>
#include <string>
#include <vector>

#include "liga/model/ids.hpp"

namespace liga {

// A round that is yet to start, or a run of them. Days are written 2027-01-15, and are the league's own.
struct Schedule {
  ScheduleId id{};
  LeagueId league{};
  Time first_at;
  Time next_at;
  std::optional<std::string> every;
  std::optional<std::string> until;  // the last day
  std::vector<std::string> skipped;  // each a day, or two with ".." between them
  std::optional<std::int64_t> repeat;
  bool friendly = false;
};

}  // namespace liga
