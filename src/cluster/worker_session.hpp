#pragma once

#include "liga/cluster/worker.hpp"
#include "liga/referee/slots.hpp"
#include "transfer_client.hpp"

namespace liga::cluster {

// What a worker has in hand for one run of one daemon. The mailbox's thread drives it. Destroying it hands it all back.
class WorkerSession : public std::enable_shared_from_this<WorkerSession> {
 public:
  // Borrows all but the ids.
  WorkerSession(const WorkerOptions& options, const NatsConnection& nats, const referee::ProgramCache& programs,
                Mailbox& mailbox, const std::string& worker, std::string daemon);
  WorkerSession(const WorkerSession&) = delete;
  WorkerSession& operator=(const WorkerSession&) = delete;
  ~WorkerSession();

  [[nodiscard]] const std::string& daemon() const { return daemon_; }
  [[nodiscard]] std::set<std::int64_t> in_hand() const;
  [[nodiscard]] bool has_room() const;

  // `receipt` is where the stream's message is acknowledged.
  void take(Fixture fixture, const std::string& receipt);
  // Sends off what the slots have finished. Gives whether any of it was spoiled.
  bool collect();
  // Tells the server that each fixture is still being worked on.
  void keep_alive() const;

 private:
  struct Task {
    Fixture fixture;
    std::string receipt;
    bool has_ended = false;
  };

  [[nodiscard]] std::vector<Digest> programs_in_play() const;
  void begin(std::int64_t ticket, const std::optional<Void>& failure);
  void end(std::int64_t ticket, RemoteOutcome outcome);

  const NatsConnection& nats_;
  Mailbox& mailbox_;
  const std::string daemon_;
  std::map<std::int64_t, Task> tasks_;  // by ticket
  bool has_spoiled_ = false;
  referee::Slots slots_;
  TransferClient transfers_;
};

}  // namespace liga::cluster
