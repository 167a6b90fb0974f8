#pragma once

#include <atomic>
#include <thread>

#include "liga/referee/program_cache.hpp"
#include "messages.hpp"
#include "nats_connection.hpp"

namespace liga::cluster {

// A worker's end of what travels in pieces. It has a thread of its own, so that no transfer holds up a heartbeat, and
// calls each `then` on it. It tries for as long as it takes. Destroying it abandons what is on its way.
class TransferClient {
 public:
  TransferClient(const NatsConnection& nats, const referee::ProgramCache& programs, std::string worker,
                 std::uintmax_t cache_bytes)
      : nats_(nats), programs_(programs), worker_(std::move(worker)), cache_bytes_(cache_bytes) {}
  TransferClient(const TransferClient&) = delete;
  TransferClient& operator=(const TransferClient&) = delete;
  ~TransferClient();

  // Brings into the cache those of `wanted` that it lacks, and to make room drops none that is `in_use`.
  void fetch(std::vector<Digest> wanted, std::vector<Digest> in_use, std::function<void(std::optional<Void>)> then);
  // Drops what the cache kept beyond its bound for fixtures that have ended.
  void trim(std::vector<Digest> in_use);
  void deliver(std::string name, RemoteOutcome outcome, std::function<void()> then);

 private:
  void run();
  Piece ask(const char* subject, const Piece& piece);
  void pause() const;
  void bring(const Digest& program);

  const NatsConnection& nats_;
  const referee::ProgramCache& programs_;
  const std::string worker_;
  const std::uintmax_t cache_bytes_;
  std::set<Bytes32> checked_;  // since the last void, which a damaged copy may have caused
  bool fits_ = false;          // whether the cache is known to be within its bound
  Mailbox errands_;
  std::atomic<bool> is_closing_ = false;
  std::thread thread_{[this] { run(); }};
};

}  // namespace liga::cluster
