#pragma once

#include <vector>

#include "liga/league/leagues/leagues.hpp"

namespace liga::league {

// Work of one league that a failure of the host has stopped, and that the organiser has not yet dealt with.
struct Trouble {
  LeagueId league{};
  Message what;                         // names the work and the remedy
  std::vector<Message> cause{};         // may name the host's own files, so it is not for visitors
  std::optional<std::int64_t> round{};  // the number of the round whose fixtures were set aside, if they are a round's
};

// Lists the troubles of every league that is not archived.
std::vector<Trouble> troubles(Database& database);

// While play is paused no fixture is started, but submissions are still checked. Resuming queues again the submissions,
// and the ladder's and practice fixtures, that were set aside. A round's fixtures are left to retry_set_aside(), since
// playing them reopens the round.
void set_paused(Database& database, bool paused);

}  // namespace liga::league
