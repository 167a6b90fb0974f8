#pragma once

#include <vector>

#include "liga/league/leagues/leagues.hpp"
#include "liga/model/judge_failure.hpp"

namespace liga::league {

// Work of one league that a failure of the host or of its judge has stopped, and that the organiser has not yet dealt
// with.
struct Trouble {
  LeagueId league{};
  Message what;                         // names the work and the remedy
  std::vector<Message> cause{};         // may name the host's own files or a game's secrets, so it is not for visitors
  std::optional<std::int64_t> round{};  // the number of the round whose fixtures were set aside, if they are a round's
  bool is_of_judge = false;             // if set, last_judge_failure() has the rest
};

// Lists the troubles of every league that is not archived.
std::vector<Trouble> troubles(Database& database);

// Keeps a failure of a league's judge for the organiser, in place of any earlier one.
void record_judge_failure(Database& database, LeagueId league, const std::optional<Digest>& version,
                          const JudgeFailure& failure);
// Returns the failure that is kept, with the version of the game whose judge it was.
std::optional<std::pair<GameId, JudgeFailure>> last_judge_failure(Database& database, LeagueId league);
// Forgets that failure, and queues again the league's submissions, attempts at milestones, and ladder's and
// practice fixtures that were set aside.
void retry_work_set_aside(Database& database, LeagueId league);

// While play is paused no fixture is started, but submissions are still checked. Resuming calls retry_work_set_aside()
// for each league. A round's fixtures are left to retry_set_aside(), since playing them reopens the round.
void set_paused(Database& database, bool paused);
// Does the same for one league. Its pause and the site's are lifted separately.
void set_paused(Database& database, LeagueId id, bool paused);

}  // namespace liga::league
