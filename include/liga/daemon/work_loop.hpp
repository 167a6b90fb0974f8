#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "liga/league/status/activity.hpp"
#include "liga/model/fixture_player.hpp"
#include "liga/referee/play_resources.hpp"

namespace liga::daemon {

using league::Activity;
using league::Database;
using league::DataDirectory;
using referee::PlayResources;

// Which work to do: one submission; one round and the submissions that it waits for; or, with neither, all that is due.
struct WorkScope {
  std::optional<SubmissionId> submission;
  std::optional<SeriesId> round;

  [[nodiscard]] bool everything() const { return !submission && !round; }
};

// Does the work that the database says is due: checks submissions, starts rounds, plays fixtures and stores them.
// It keeps nothing that a restart would need. The caller holds the lock, and one thread drives it.
//
// With everything in scope, a full disk, a locked database or a host that forbids the sandbox pauses it with a message
// until the trouble has passed. With a narrower scope these are thrown.
class WorkLoop {
 public:
  WorkLoop(DataDirectory& data, FixturePlayer& player, PlayResources resources, WorkScope scope);
  WorkLoop(const WorkLoop&) = delete;
  WorkLoop& operator=(const WorkLoop&) = delete;
  // Stores the fixtures that have ended, if it can, and abandons those in play.
  ~WorkLoop();

  // Works for at most a twentieth of a second, and says whether anything is left to do.
  bool step();

  // Any thread may ask.
  [[nodiscard]] Activity activity() const;

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace liga::daemon
