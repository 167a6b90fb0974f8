#pragma once

#include <thread>

#include "liga/referee/program_cache.hpp"
#include "messages.hpp"
#include "nats_connection.hpp"

namespace liga::cluster {

// Downloads programs and uploads outcomes in pieces, for a worker. It has a thread of its own, so that no transfer
// delays a heartbeat, and calls each `then` on that thread. It retries every transfer until it is destroyed.
class TransferClient {
 public:
  TransferClient(const NatsConnection& nats, const referee::ProgramCache& programs, std::string worker,
                 std::uintmax_t cache_bytes)
      : nats_(nats), programs_(programs), worker_(std::move(worker)), cache_bytes_(cache_bytes) {}

  // Downloads the `wanted` programs that the cache lacks. To make room, it drops only programs that are not `in_use`.
  void fetch(std::vector<Digest> wanted, std::vector<Digest> in_use,
             std::function<void(std::optional<VoidReason>)> then);
  // Shrinks the cache to its bound, which it may have exceeded for fixtures that have now ended.
  void trim(std::vector<Digest> in_use);
  void upload(std::string name, RemoteOutcome outcome, std::function<void()> then);

 private:
  void run(std::stop_token stop);
  Piece ask(const char* subject, const Piece& piece);
  void pause() const;
  void download(const Digest& program);

  const NatsConnection& nats_;
  const referee::ProgramCache& programs_;
  const std::string worker_;
  const std::uintmax_t cache_bytes_;
  std::set<Bytes32> checked_;  // programs verified since the last void, which a damaged copy may have caused
  bool fits_ = false;          // whether the cache is known to be within its bound
  TaskQueue tasks_;
  std::stop_token stop_;
  std::jthread thread_{[this](std::stop_token stop) { run(std::move(stop)); }};
};

}  // namespace liga::cluster
