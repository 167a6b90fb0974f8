#pragma once

#include <optional>
#include <vector>

#include "liga/admission/reading/upload.hpp"
#include "liga/league/matches/matches.hpp"
#include "liga/model/limits.hpp"

// Finds the line at which a bot crashed. That takes a build and a run, so the daemon does it, once, when the bot's
// owner or an organiser first asks.
namespace liga::league {

// The code of the explanation that is stored when the host could not run the bot again.
constexpr const char* kCrashNotRun = "log.crash_not_run";

// Returns where and why the bot in `place` crashed. If that is not known yet, this asks for it and returns nothing, and
// the caller should call again later. Only one crash of an entrant waits at a time, so nobody can fill the queue.
std::optional<std::vector<Message>> explanation_of_crash(Database& database, const ListedMatch& match,
                                                         std::size_t place);

// All that is needed to run a crashed bot again, without the database.
struct CrashInputs {
  Match match;
  std::size_t place = 0;
  admission::Upload upload;
  Limits limits;
};

// Throws Refusal if the match's log or the bot's source is no longer kept.
CrashInputs inputs_of_crash(Database& database, MatchId match, std::size_t place);

}  // namespace liga::league
