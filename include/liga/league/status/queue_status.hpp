#pragma once

#include "liga/league/accounts/accounts.hpp"
#include "liga/league/status/activity.hpp"
#include "liga/model/json.hpp"

namespace liga::league {

// Returns what is running, what is waiting, and about how long it will take. A league that `reader` may not see is
// neither listed nor counted.
Json queue_status(Database& database, const Activity& activity, const std::optional<Account>& reader,
                  Locale locale = Locale::en);

}  // namespace liga::league
