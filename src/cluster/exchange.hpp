#pragma once

#include <atomic>
#include <thread>

#include "depot.hpp"
#include "roster.hpp"
#include "work_queue.hpp"

namespace liga::cluster {

// A fixture on its way to a machine.
struct Consignment {
  Fixture fixture;
  Runtimes needs;
  std::vector<std::string> spoilers{};  // the workers that have spoiled it
  Moment not_before{};
};

// Who can be given work.
struct Crew {
  std::size_t slots = 0;
  std::vector<Traits> kinds;
  Workforce workforce;

  [[nodiscard]] bool can_play(const Runtimes& needs) const;
};

// The daemon's dealings with its workers, on a thread of its own. Whatever it is offered goes once to the customer,
// played or handed back.
class Exchange {
 public:
  // Its thread calls these.
  struct Customer {
    std::function<void(Played)> played;
    std::function<void(Consignment)> handed_back;
    std::function<void(Crew)> crew_is;
  };

  Exchange(Server server, const referee::ProgramCache& programs, const Traits& own, Customer customer);
  Exchange(const Exchange&) = delete;
  Exchange& operator=(const Exchange&) = delete;
  ~Exchange();

  // Any thread may call this.
  void offer(Consignment consignment);

 private:
  struct Out {
    Consignment consignment;
    std::optional<WorkQueue::Making> queued_in{};
  };

  void run();
  void connect();
  void tend(Link& link);
  void queue_more(Link& link);
  void look_around(Moment heard_up_to);
  void lose_queue();
  void note_trouble(const std::string& trouble);

  void welcome(Link& link, const Letter& letter);
  void lend(Link& link, const Letter& letter);
  void receive(Link& link, const Letter& letter);
  void conclude(const Hello& worker, Consignment consignment, std::string_view sent);

  const Server server_;
  // Of two daemons that find themselves on one server, the one whose id is lower stays. That is the older.
  const std::string id_ = std::to_string(std::chrono::system_clock::now().time_since_epoch().count()) + new_id();
  const bool is_sandboxed_;
  const Customer customer_;
  const std::shared_ptr<Mailbox> mailbox_ = std::make_shared<Mailbox>();
  std::atomic<bool> is_closing_ = false;

  std::shared_ptr<Link> link_;
  Roster roster_;
  Depot depot_;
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
