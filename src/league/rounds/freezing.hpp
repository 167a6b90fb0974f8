#pragma once

#include "liga/league/round_progress.hpp"

namespace liga::league {

inline void freeze_ready_rounds(Database& database) { advance_rounds(database); }

}  // namespace liga::league
