#pragma once

#include "liga/league/accounts.hpp"
#include "liga/league/worker.hpp"
#include "liga/model/json.hpp"

namespace liga::league {

// What is running, what waits, and for about how long. A league that `reader` may not see is neither
// listed nor counted.
Json queue_status(Database& database, const Activity& activity, const std::optional<Account>& reader,
                  Locale locale = Locale::en);

// How the daemon shows its activity to other processes. Failures are ignored, as it is only for show.
void publish(const DataDirectory& data, const Activity& activity);
// Empty unless a daemon is running.
Activity published_activity(const DataDirectory& data);

}  // namespace liga::league
