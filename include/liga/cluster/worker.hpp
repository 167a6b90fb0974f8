#pragma once

#include "liga/cluster/nats_server.hpp"
#include "liga/games/catalogue.hpp"
#include "liga/sandbox/job.hpp"

namespace liga::cluster {

// Configures one worker process. It borrows the games, which must outlive work_for_daemon().
struct WorkerOptions {
  const games::Catalogue& games;
  NatsServer server;
  std::string name;
  std::size_t slots = 1;
  sandbox::Protection protection = sandbox::Protection::on;
  std::uintmax_t cache_bytes = 0;
};

// Plays a daemon's fixtures until a signal comes, and then hands back those in play. It waits for a server or a daemon
// that is not there. Throws LastingHostError if the sandbox does not work, or the server refuses the connection.
void work_for_daemon(const WorkerOptions& options);

}  // namespace liga::cluster
