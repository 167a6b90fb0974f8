#include "version.hpp"

#include <fmt/core.h>

#include "liga/games/match_log.hpp"
#include "liga/league/storage/data_directory.hpp"

#ifdef LIGA_CLUSTER
#include "liga/cluster/nats_server.hpp"
#endif

namespace liga::cli {

std::string version_text() {
#ifdef LIGA_CLUSTER
  const std::string protocol = std::to_string(cluster::kProtocol);
#else
  const std::string protocol = "none, as it was built without NATS";
#endif
  return fmt::format("liga {}\ncommit {}\ndatabase schema {}\nlog format {}\nworker protocol {}\n", LIGA_VERSION,
                     LIGA_COMMIT, league::DataDirectory::schema_version(), games::kLogVersion, protocol);
}

}  // namespace liga::cli
