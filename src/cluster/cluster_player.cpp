#include "liga/cluster/cluster_player.hpp"

#include <algorithm>
#include <list>

#include "coordinator.hpp"
#include "liga/core/text.hpp"
#include "liga/games/judged/definition.hpp"
#include "liga/referee/slots.hpp"

namespace liga::cluster {
namespace {

// The player holds up to this many fixtures that no worker can take, to reach some that a worker can. It holds few for
// this machine's slots, since those go ahead of whatever the league's queue would choose later.
constexpr std::size_t kMostHeld = 1000;
constexpr std::size_t kMostHeldForASlot = 4;

// Decides where each fixture is played. Only the driving thread touches it, and other threads post tasks to that one.
class ClusterPlayer final : public FixturePlayer {
 public:
  ClusterPlayer(const NatsServer& server, referee::PlayResources resources, std::size_t slots)
      : games_(resources.games),
        programs_(resources.programs),
        own_(MachineInfo::of_this_machine(resources.protection)),
        local_(resources, slots, [this] { tasks_.wake(); }),
        coordinator_(server, resources, own_,
                     {[this](EndedFixture played) {
                        tasks_.post([this, own = std::move(played)]() mutable { played_.push_back(std::move(own)); });
                      },
                      [this](const RemoteFixture& back) { tasks_.post([this, back] { waiting_.push_front(back); }); },
                      [this](WorkerCapacity capacity) {
                        const std::lock_guard lock(mutex_);
                        capacity_ = std::make_shared<const WorkerCapacity>(std::move(capacity));
                      }}) {}

  [[nodiscard]] std::size_t slots() const override { return local_.slots() + capacity()->slots; }

  [[nodiscard]] std::size_t held() const override {
    if (capacity()->slots == 0) return 0;
    return std::min(waiting_.size(), local_.slots() == 0 ? kMostHeld : kMostHeldForASlot * local_.slots());
  }

  [[nodiscard]] WorkerPool worker_pool() const override {
    const auto now = capacity();
    WorkerPool worker_pool = now->worker_pool;
    const auto stranded =
        std::ranges::find_if(waiting_, [&](const RemoteFixture& each) { return !now->can_play(each.needs); });
    if (worker_pool.trouble.empty() && local_.slots() == 0 && now->slots > 0 && stranded != waiting_.end())
      worker_pool.trouble = "some fixtures wait for a worker that has the daemon's own " +
                            replace_all(queue_for(stranded->needs), "-", " and ");
    return worker_pool;
  }

  void start(Fixture fixture) override {
    Runtimes needs;
    for (const Bot& bot : fixture.bots) needs.merge(needs_of(bot.program));
    if (const auto& judged = games_.of(fixture.game).judged) needs.merge(cache_for_workers(*judged));
    waiting_.push_back({std::move(fixture), std::move(needs)});
    place();
  }

  std::vector<EndedFixture> collect(std::chrono::milliseconds patience) override {
    tasks_.run(patience);
    for (EndedFixture& played : local_.collect({})) {
      --playing_here_;
      played_.push_back(std::move(played));
    }
    place();
    return std::exchange(played_, {});
  }

 private:
  [[nodiscard]] std::shared_ptr<const WorkerCapacity> capacity() const {
    const std::lock_guard lock(mutex_);
    return capacity_;
  }

  Runtimes needs_of(const Digest& digest) {
    if (const auto known = needs_.find(digest.bytes); known != needs_.end()) return known->second;
    const auto program = programs_.get(digest);
    if (!program) throw HostError("the program " + digest.hex() + " is missing from the cache");
    return needs_[digest.bytes] = own_.needed_by(*program);
  }

  // Workers fetch a game from the program cache. Returns what its judge needs.
  Runtimes cache_for_workers(const games::judged::GameDefinition& game) {
    LIGA_ASSERT(game.judge.has_value());
    if (!programs_.touch(game.version)) programs_.put(game.folder);
    if (!programs_.touch(game.judge->digest)) programs_.put(game.judge->program);
    return needs_of(game.judge->digest);
  }

  // A free local slot comes first. With no worker at all, the local slots get two fixtures each, as without a cluster.
  void place() {
    const auto now = capacity();
    for (auto next = waiting_.begin(); next != waiting_.end();) {
      if (playing_here_ < local_.slots() * (now->slots == 0 ? 2 : 1)) {
        local_.start(next->fixture);
        ++playing_here_;
      } else if (now->can_play(next->needs) && next->not_before <= std::chrono::steady_clock::now()) {
        coordinator_.offer(std::move(*next));
      } else {
        ++next;
        continue;
      }
      next = waiting_.erase(next);
    }
  }

  const games::Catalogue& games_;
  const referee::ProgramCache& programs_;
  const MachineInfo own_;
  std::map<Bytes32, Runtimes> needs_;
  std::list<RemoteFixture> waiting_;
  std::vector<EndedFixture> played_;
  std::size_t playing_here_ = 0;

  mutable std::mutex mutex_;
  std::shared_ptr<const WorkerCapacity> capacity_ = std::make_shared<const WorkerCapacity>();
  TaskQueue tasks_;
  referee::Slots local_;
  Coordinator coordinator_;
};

}  // namespace

std::unique_ptr<FixturePlayer> make_cluster_player(const NatsServer& server, referee::PlayResources resources,
                                                   std::size_t local_slots) {
  return std::make_unique<ClusterPlayer>(server, resources, local_slots);
}

}  // namespace liga::cluster
