#pragma once

#include <deque>
#include <functional>

#include "liga/referee/program_cache.hpp"
#include "messages.hpp"

namespace liga::cluster {

// The daemon's end of what travels in pieces: programs out, and outcomes in. Each piece may come any number of times.
class TransferServer {
 public:
  explicit TransferServer(const referee::ProgramCache& programs) : programs_(programs) {}

  Piece piece_of(const Digest& program, std::uint64_t offset, std::size_t size);

  // Gives how many bytes of that outcome it has. A worker sends one at a time.
  std::uint64_t add(const Piece& piece);
  std::string take(const std::string& worker);
  void keep_only(const std::function<bool(const std::string& worker)>& is_present);

 private:
  const referee::ProgramCache& programs_;
  std::deque<std::pair<Digest, std::string>> packed_;  // the last to be asked for
  std::map<std::string, Piece> arriving_;              // by worker
};

}  // namespace liga::cluster
