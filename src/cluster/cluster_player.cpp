#include "liga/cluster/cluster_player.hpp"

#include <algorithm>
#include <list>

#include "coordinator.hpp"
#include "liga/core/text.hpp"
#include "liga/referee/slots.hpp"

namespace liga::cluster {
namespace {

// How far it looks past fixtures that no worker can take, for some that one can. Those that this machine will play are
// kept few, since they go ahead of whatever the league's queue would choose later.
constexpr std::size_t kMostHeld = 1000;
constexpr std::size_t kMostHeldForASlot = 4;

// Decides where each fixture is played. Only the driving thread touches it: the others leave it errands.
class ClusterPlayer final : public FixturePlayer {
 public:
  ClusterPlayer(const NatsServer& server, referee::PlayResources resources, std::size_t slots)
      : programs_(resources.programs),
        own_(Traits::of_this_machine(resources.protection)),
        local_(resources, slots, [this] { mailbox_.wake(); }),
        coordinator_(server, resources, own_,
                     {[this](EndedFixture played) {
                        mailbox_.post([this, own = std::move(played)]() mutable { played_.push_back(std::move(own)); });
                      },
                      [this](const RemoteFixture& back) { mailbox_.post([this, back] { waiting_.push_front(back); }); },
                      [this](Crew crew) {
                        const std::lock_guard lock(mutex_);
                        crew_ = std::make_shared<const Crew>(std::move(crew));
                      }}) {}

  [[nodiscard]] std::size_t slots() const override { return local_.slots() + crew()->slots; }

  [[nodiscard]] std::size_t held() const override {
    if (crew()->slots == 0) return 0;
    return std::min(waiting_.size(), local_.slots() == 0 ? kMostHeld : kMostHeldForASlot * local_.slots());
  }

  [[nodiscard]] WorkerPool worker_pool() const override {
    const auto now = crew();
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
    waiting_.push_back({std::move(fixture), std::move(needs)});
    place();
  }

  std::vector<EndedFixture> collect(std::chrono::milliseconds patience) override {
    mailbox_.run(patience);
    for (EndedFixture& played : local_.collect({})) {
      --playing_here_;
      played_.push_back(std::move(played));
    }
    place();
    return std::exchange(played_, {});
  }

 private:
  [[nodiscard]] std::shared_ptr<const Crew> crew() const {
    const std::lock_guard lock(mutex_);
    return crew_;
  }

  Runtimes needs_of(const Digest& digest) {
    if (const auto known = needs_.find(digest.bytes); known != needs_.end()) return known->second;
    const auto program = programs_.get(digest);
    if (!program) throw HostError("the program " + digest.hex() + " is missing from the cache");
    return needs_[digest.bytes] = own_.needed_by(*program);
  }

  // A free slot here comes first. With no worker at all, the slots queue what they are given, as they do alone.
  void place() {
    const auto now = crew();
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

  const referee::ProgramCache& programs_;
  const Traits own_;
  std::map<Bytes32, Runtimes> needs_;
  std::list<RemoteFixture> waiting_;
  std::vector<EndedFixture> played_;
  std::size_t playing_here_ = 0;

  mutable std::mutex mutex_;
  std::shared_ptr<const Crew> crew_ = std::make_shared<const Crew>();
  Mailbox mailbox_;
  referee::Slots local_;
  Coordinator coordinator_;
};

}  // namespace

std::unique_ptr<FixturePlayer> make_cluster_player(const NatsServer& server, referee::PlayResources resources,
                                                   std::size_t local_slots) {
  return std::make_unique<ClusterPlayer>(server, resources, local_slots);
}

}  // namespace liga::cluster
