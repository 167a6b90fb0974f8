#pragma once

#include <memory>

#include "liga/cluster/nats_server.hpp"
#include "liga/model/fixture_player.hpp"
#include "liga/referee/play_resources.hpp"

namespace liga::cluster {

// Makes a player that plays fixtures in `local_slots` of this machine and on whichever workers have joined, so its
// slots() change as they come and go. The caller owns it and drives it from one thread. Each fixture comes back once,
// and is verified if a worker played it. Trouble with the server is never thrown: it is logged, shown in worker_pool(),
// and waited out.
std::unique_ptr<FixturePlayer> make_cluster_player(const NatsServer& server, referee::PlayResources resources,
                                                   std::size_t local_slots);

}  // namespace liga::cluster
