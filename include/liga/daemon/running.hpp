#pragma once

#include "liga/daemon/work_loop.hpp"

// The two ways to drive the work loop: as a command that waits for its work, and as the daemon.
namespace liga::daemon {

// Returns once the work in scope has been done, by this process if it can get the lock and otherwise by the holder.
// `tick` is called several times a second. Throws Interrupted, or what Worker does.
void run_until_done(DataDirectory& data, FixturePlayer& player, PlayResources resources, WorkScope scope,
                    const std::function<void()>& tick);

// Makes what plays the fixtures. The daemon calls it again whenever it starts afresh.
using PlayerMaker = std::function<std::unique_ptr<FixturePlayer>()>;

// The daemon's main loop. It takes the work lock, and does all that is due until a signal asks it to stop. After a
// failure that the work loop cannot wait out, it logs the cause and starts afresh from the database. It publishes its
// activity for other processes, and gives it to `show` after every step.
void run_until_stopped(DataDirectory& data, const PlayerMaker& make_player, PlayResources resources,
                       const std::function<void(const Activity&)>& show);

}  // namespace liga::daemon
