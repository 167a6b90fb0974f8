#pragma once

#include <cstdint>
#include <string>

#include "liga/model/ids.hpp"
#include "liga/model/match_record.hpp"

namespace liga {

// One entrant's row of a table. It is a plain value that any thread may use.
struct Standing {
  EntrantId entrant{};
  std::string name;
  std::int64_t rank = 0;
  std::int64_t matches = 0;
  std::int64_t wins = 0;
  std::int64_t draws = 0;
  std::int64_t losses = 0;
  Points points = 0;
  Score difference{};  // the entrant's scores less its opponents'
  std::int64_t faults = 0;
  std::int64_t unsandboxed = 0;  // matches that were played with the sandbox off
};

}  // namespace liga
