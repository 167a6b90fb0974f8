#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "liga/league/data_directory.hpp"
#include "liga/model/fixture_player.hpp"
#include "liga/referee/program_cache.hpp"

namespace liga::league {

// What a holder of the lock works with. It borrows both.
struct Means {
  FixturePlayer& player;
  const referee::ProgramCache& programs;
  sandbox::Protection protection = sandbox::Protection::on;
};

// Which work to do: one submission; one round and the submissions that it waits for; or, with neither, all that is due.
struct Scope {
  std::optional<SubmissionId> submission;
  std::optional<SeriesId> round;

  [[nodiscard]] bool everything() const { return !submission && !round; }
};

// What a worker is doing, for the queue's page and the metrics. It names no key and no card.
struct Activity {
  struct Running {
    SeriesId series{};
    std::int64_t number = 0;
    std::vector<std::string> bots;
  };

  std::vector<Running> running;
  std::string trouble;           // why it has paused itself
  double fixtures_a_second = 0;  // lately, with all slots busy; 0 until it knows
  std::int64_t fixtures = 0;     // these count from its start
  std::int64_t voids = 0;
  std::map<FaultKind, std::int64_t> faults;
  Workforce workforce{};
};

// Does the work that the database says is due: checks submissions, starts rounds, plays fixtures and stores them.
// It keeps nothing that a restart would need. The caller holds the lock, and one thread drives it.
//
// With everything in scope, a full disk, a locked database or a host that forbids the sandbox pauses it with a message
// until the trouble has passed. With a narrower scope these are thrown.
class Worker {
 public:
  Worker(DataDirectory& data, Means means, Scope scope);
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  // Stores the fixtures that have ended, if it can, and abandons those in play.
  ~Worker();

  // Works for at most a twentieth of a second, and says whether anything is left to do.
  bool step();

  // Any thread may ask.
  [[nodiscard]] Activity activity() const;

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

// Returns once the work in scope has been done, by this process if it can get the lock and otherwise by the holder.
// `tick` is called several times a second. Throws Interrupted, or what Worker does.
void see_through(DataDirectory& data, Means means, Scope scope, const std::function<void()>& tick);

// How much is waiting, in every league.
struct Backlog {
  std::int64_t submissions = 0;
  std::int64_t fixtures = 0;
};
Backlog backlog(Database& database);

}  // namespace liga::league
