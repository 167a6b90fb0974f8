#pragma once

#include <atomic>
#include <thread>

#include "liga/referee/play_resources.hpp"
#include "roster.hpp"
#include "transfer_server.hpp"
#include "work_queue.hpp"

namespace liga::cluster {

// A fixture on its way to a machine.
struct RemoteFixture {
  Fixture fixture;
  Runtimes needs;
  std::vector<std::string> spoilers{};  // the workers that have spoiled it
  Moment not_before{};
};

// Who can be given work.
struct Crew {
  std::size_t slots = 0;
  std::vector<Traits> kinds;
  WorkerPool worker_pool;

  [[nodiscard]] bool can_play(const Runtimes& needs) const;
};

// The daemon's dealings with its workers, on a thread of its own. Whatever it is offered goes once to the customer,
// played or handed back.
class Coordinator {
 public:
  // Its thread calls these.
  struct Customer {
    std::function<void(EndedFixture)> played;
    std::function<void(RemoteFixture)> handed_back;
    std::function<void(Crew)> crew_is;
  };

  Coordinator(NatsServer server, referee::PlayResources resources, const Traits& own, Customer customer);
  Coordinator(const Coordinator&) = delete;
  Coordinator& operator=(const Coordinator&) = delete;
  ~Coordinator();

  // Any thread may call this.
  void offer(RemoteFixture remote);

 private:
  struct Out {
    RemoteFixture remote;
    std::optional<WorkQueue::Making> queued_in{};
  };

  void run();
  void connect();
  void tend(NatsConnection& nats);
  void queue_more(NatsConnection& nats);
  void look_around(Moment heard_up_to);
  void lose_queue();
  void note_trouble(const std::string& trouble);

  void welcome(NatsConnection& nats, const NatsMessage& nats_message);
  void lend(NatsConnection& nats, const NatsMessage& nats_message);
  void receive(NatsConnection& nats, const NatsMessage& nats_message);
  void conclude(const Hello& worker, RemoteFixture remote, std::string_view sent);

  const NatsServer server_;
  // Of two daemons that find themselves on one server, the one whose id is lower stays. That is the older.
  const std::string id_ = std::to_string(std::chrono::system_clock::now().time_since_epoch().count()) + new_id();
  const bool is_sandboxed_;
  const Customer customer_;
  const std::shared_ptr<Mailbox> mailbox_ = std::make_shared<Mailbox>();
  std::atomic<bool> is_closing_ = false;

  std::shared_ptr<NatsConnection> nats_;
  Roster roster_;
  const games::Catalogue& games_;
  TransferServer transfers_;
  WorkQueue queue_;
  std::map<std::int64_t, Out> out_;  // by ticket
  std::string trouble_;
  bool is_crew_stale_ = true;
  bool must_give_way_ = false;
  Moment next_look_;
  Moment next_check_;
  Moment requeue_from_;

  std::thread thread_{[this] { run(); }};
};

}  // namespace liga::cluster
