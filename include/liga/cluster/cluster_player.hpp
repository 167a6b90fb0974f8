#pragma once

#include <memory>

#include "liga/cluster/nats_server.hpp"
#include "liga/model/fixture_player.hpp"
#include "liga/referee/play_resources.hpp"
#include "liga/referee/program_cache.hpp"

namespace liga::cluster {

// Plays fixtures in `local_slots` of this machine and on whichever workers have joined, so that its slots() change as
// they come and go. Each fixture that it is given comes back once, judged again if a worker played it. Trouble with the
// server is never thrown: it is logged, shown in workforce(), and waited out.
std::unique_ptr<FixturePlayer> make_cluster_player(const NatsServer& server, referee::PlayResources resources,
                                                   std::size_t local_slots);

}  // namespace liga::cluster
