#pragma once

#include "liga/games/catalogue.hpp"
#include "messages.hpp"

namespace liga::cluster {

// Decodes a worker's outcome, and replays it from the fixture's own key. A record that is incomplete or false becomes a
// VoidReason that says what is wrong. The times and the bots' answers are taken on trust.
RemoteOutcome verify_remote_record(const games::Catalogue& games, std::string_view sent, const Fixture& fixture,
                                   const std::string& worker, bool must_be_sandboxed);

}  // namespace liga::cluster
