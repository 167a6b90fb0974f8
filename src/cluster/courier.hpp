#pragma once

#include <atomic>
#include <thread>

#include "liga/referee/program_cache.hpp"
#include "link.hpp"
#include "messages.hpp"

namespace liga::cluster {

// A worker's end of what travels in pieces. It has a thread of its own, so that no transfer holds up a heartbeat, and
// calls each `then` on it. It tries for as long as it takes. Destroying it abandons what is on its way.
class Courier {
 public:
  Courier(const Link& link, const referee::ProgramCache& programs, std::string worker, std::uintmax_t cache_bytes)
      : link_(link), programs_(programs), worker_(std::move(worker)), cache_bytes_(cache_bytes) {}
  Courier(const Courier&) = delete;
  Courier& operator=(const Courier&) = delete;
  ~Courier();

  // Brings into the cache those of `wanted` that it lacks, and to make room drops none that is `in_use`.
  void fetch(std::vector<Digest> wanted, std::vector<Digest> in_use, std::function<void(std::optional<Void>)> then);
  // Drops what the cache kept beyond its bound for fixtures that have ended.
  void trim(std::vector<Digest> in_use);
  void deliver(std::string name, Outcome outcome, std::function<void()> then);

 private:
  void run();
  Piece ask(const char* subject, const Piece& piece);
  void pause() const;
  void bring(const Digest& program);

  const Link& link_;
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
