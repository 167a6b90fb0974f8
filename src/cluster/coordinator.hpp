#pragma once

#include <thread>

#include "liga/referee/play_resources.hpp"
#include "transfer_server.hpp"
#include "work_queue.hpp"
#include "worker_registry.hpp"

namespace liga::cluster {

// Holds a fixture that has yet to be played on some machine.
struct RemoteFixture {
  Fixture fixture;
  Runtimes needs;
  std::vector<std::string> spoiled_by{};  // the ids of the workers that have spoiled the fixture
  TimePoint not_before{};
};

// Describes the workers that can be given fixtures now.
struct WorkerCapacity {
  std::size_t slots = 0;
  std::vector<MachineInfo> machines;
  WorkerPool worker_pool;

  [[nodiscard]] bool can_play(const Runtimes& needs) const;
};

// Runs the daemon's side of the worker protocol on a thread of its own. Each offered fixture is returned exactly once
// through the callbacks, with an outcome or unplayed.
class Coordinator {
 public:
  // The coordinator's thread calls these.
  struct Callbacks {
    std::function<void(EndedFixture)> played;
    std::function<void(RemoteFixture)> handed_back;
    std::function<void(WorkerCapacity)> capacity_changed;
  };

  Coordinator(NatsServer server, referee::PlayResources resources, const MachineInfo& own, Callbacks callbacks);

  // Any thread may call this.
  void offer(RemoteFixture remote);

 private:
  struct Offered {
    RemoteFixture remote;
    std::optional<WorkQueue::Generation> queued_in{};
  };

  void run(const std::stop_token& stop);
  void connect();
  void maintain_queue(NatsConnection& nats);
  void queue_more(NatsConnection& nats);
  void review_workers(TimePoint heard_up_to);
  void discard_queue();
  void note_trouble(const std::string& trouble);

  void answer_hello(NatsConnection& nats, const NatsMessage& message);
  void send_program(NatsConnection& nats, const NatsMessage& message);
  void receive(NatsConnection& nats, const NatsMessage& message);
  void settle_outcome(const Hello& worker, RemoteFixture remote, std::string_view sent);

  const NatsServer server_;
  // If two daemons meet on one server, the older one stays. The id starts with the time, so the older has the lower id.
  const std::string id_ = std::to_string(std::chrono::system_clock::now().time_since_epoch().count()) + new_id();
  const bool is_sandboxed_;
  const Callbacks callbacks_;
  const std::shared_ptr<TaskQueue> tasks_ = std::make_shared<TaskQueue>();

  std::shared_ptr<NatsConnection> nats_;
  WorkerRegistry registry_;
  const games::Catalogue& games_;
  TransferServer transfers_;
  WorkQueue queue_;
  std::map<std::int64_t, Offered> offered_;  // by ticket
  std::string trouble_;
  bool is_capacity_stale_ = true;
  bool has_older_daemon_ = false;
  TimePoint next_review_;
  TimePoint next_check_;
  TimePoint requeue_from_;

  std::jthread thread_{[this](const std::stop_token& stop) { run(stop); }};
};

}  // namespace liga::cluster
