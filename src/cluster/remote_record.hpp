#pragma once

#include "liga/games/catalogue.hpp"
#include "messages.hpp"

namespace liga::cluster {

// What a worker sent back for a fixture, dealt and judged again from the fixture's own key. Anything but a whole and
// true record gives a Void that says what is wrong. The times and the bots' answers are taken on trust.
RemoteOutcome verify_remote_record(const games::Catalogue& games, std::string_view sent, const Fixture& fixture,
                                   const std::string& worker, bool must_be_sandboxed);

}  // namespace liga::cluster
