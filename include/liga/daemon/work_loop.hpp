#pragma once

#include <memory>

#include "liga/daemon/work_scope.hpp"
#include "liga/league/status/activity.hpp"
#include "liga/model/fixture_player.hpp"
#include "liga/referee/play_resources.hpp"

namespace liga::daemon {

// Does the work that the database says is due: it checks submissions, starts rounds, plays fixtures and stores them.
// All pending work is in the database, so a restart just reads it again. The owner must hold the work lock and use the
// loop from one thread. The data directory, the player and the resources must outlive the loop.
//
// With everything in scope, a full disk, a locked database or a host that forbids the sandbox pauses the loop with a
// message until the trouble has passed. With a narrower scope, step() throws HostError for these.
class WorkLoop {
 public:
  WorkLoop(league::DataDirectory& data, FixturePlayer& player, referee::PlayResources resources,
           const WorkScope& scope);
  WorkLoop(const WorkLoop&) = delete;
  WorkLoop& operator=(const WorkLoop&) = delete;
  // Stores the fixtures that have ended, if it can, and abandons those in play.
  ~WorkLoop();

  // Works for at most a twentieth of a second, and returns whether anything is left to do.
  bool step();

  [[nodiscard]] league::Activity activity() const;

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace liga::daemon
