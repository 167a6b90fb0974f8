#pragma once

#include "liga/referee/slots.hpp"
#include "transfer_client.hpp"

namespace liga::cluster {

// Holds a worker's fixtures for one run of one daemon. The thread that runs `tasks` drives it. Destroying it hands all
// its fixtures back to the server.
class WorkerSession : public std::enable_shared_from_this<WorkerSession> {
 public:
  // Borrows `nats` and `tasks`.
  WorkerSession(referee::PlayResources resources, std::size_t slots, std::uintmax_t cache_bytes,
                const NatsConnection& nats, TaskQueue& tasks, const std::string& worker, std::string daemon);
  ~WorkerSession();

  [[nodiscard]] const std::string& daemon() const { return daemon_; }
  [[nodiscard]] std::set<std::int64_t> held_tickets() const;
  [[nodiscard]] bool has_room() const;

  // Starts on a fixture, or hands it back if there is no room. `reply_to` is where its message is acknowledged.
  void take(Fixture fixture, const std::string& reply_to);
  // Uploads the outcomes that the slots have finished. Returns whether a Void was uploaded since the last call.
  bool collect();
  // Tells the server that each fixture is still being worked on.
  void keep_alive() const;

 private:
  struct HeldFixture {
    Fixture fixture;
    std::string reply_to;
    bool has_ended = false;
  };

  [[nodiscard]] std::vector<Digest> programs_in_play() const;
  void begin(std::int64_t ticket, const std::optional<Void>& failure);
  void end(std::int64_t ticket, RemoteOutcome outcome);

  const NatsConnection& nats_;
  TaskQueue& tasks_;
  const std::string daemon_;
  std::map<std::int64_t, HeldFixture> held_;  // by ticket
  bool has_spoiled_ = false;
  referee::Slots slots_;
  TransferClient transfers_;
};

}  // namespace liga::cluster
