#pragma once

#include "pages/matches/leg.hpp"

// The parts of a match's page that tell a bot's owner what went wrong. `place` is one of the leg's private places.
namespace liga::web {

// Returns the data of the template "diagnosis": the bot's fault, the line of its crash, and its costliest deals. If the
// line is not known yet, this asks the daemon to find it, and "searching" is true.
Json diagnosis_of(const Call& call, const Leg& leg, const games::MatchReport& report, std::size_t place);

// Returns the data of the template "bot_files": the end of the bot's standard error, and its downloads.
Json files_of(const Leg& leg, std::size_t place);

}  // namespace liga::web
