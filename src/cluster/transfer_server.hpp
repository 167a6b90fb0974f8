#pragma once

#include <deque>
#include <functional>

#include "liga/referee/program_cache.hpp"
#include "messages.hpp"

namespace liga::cluster {

// Serves programs and receives outcomes in pieces, for the daemon. A piece may be requested or sent more than once.
class TransferServer {
 public:
  explicit TransferServer(const referee::ProgramCache& programs) : programs_(programs) {}

  Piece piece_of(const Digest& program, std::uint64_t offset, std::size_t size);

  // Adds a piece of an outcome, and returns how many of its bytes have arrived. A worker sends one outcome at a time.
  std::uint64_t add(const Piece& piece);
  std::string take(const std::string& worker);
  void keep_only(const std::function<bool(const std::string& worker)>& is_present);

 private:
  const referee::ProgramCache& programs_;
  std::deque<std::pair<Digest, std::string>> packed_;  // the programs that were requested last
  std::map<std::string, Piece> arriving_;              // the incomplete outcomes, by worker
};

}  // namespace liga::cluster
