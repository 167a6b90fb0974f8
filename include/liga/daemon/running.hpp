#pragma once

#include "liga/daemon/work_loop.hpp"

// The two ways to drive the work loop: as a command that waits for its work, and as the daemon. Both block the caller.
namespace liga::daemon {

// Returns once the work in scope has been done, by this process if it can take the work lock and otherwise by the
// lock's holder. It calls `tick` several times a second. Throws Interrupted, or what WorkLoop::step() throws.
void run_until_done(league::DataDirectory& data, FixturePlayer& player, referee::PlayResources resources,
                    const WorkScope& scope, const std::function<void()>& tick);

// Makes the fixture player. The daemon calls it again whenever it restarts its work.
using PlayerMaker = std::function<std::unique_ptr<FixturePlayer>()>;

// Runs the daemon: takes the work lock, and does all that is due until a signal asks it to stop. After a failure that
// the work loop cannot wait out, it logs the cause and restarts from the database. It publishes its activity for other
// processes, and passes it to `show` after every step.
void run_until_stopped(league::DataDirectory& data, const PlayerMaker& make_player, referee::PlayResources resources,
                       const std::function<void(const league::Activity&)>& show);

}  // namespace liga::daemon
