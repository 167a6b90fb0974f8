#pragma once

#include <algorithm>
#include <deque>
#include <functional>

#include "liga/referee/program_cache.hpp"
#include "messages.hpp"

namespace liga::cluster {

// Serves programs and receives outcomes in pieces, for the daemon. A piece may be requested or sent more than once.
class TransferServer {
 public:
  explicit TransferServer(const referee::ProgramCache& programs) : programs_(programs) {}

  Piece piece_of(const Digest& program, std::uint64_t offset, std::size_t size) {
    auto found = std::ranges::find(packed_, program, &std::pair<Digest, std::string>::first);
    if (found == packed_.end()) {
      const auto stored = programs_.get(program);
      if (!stored) return {};
      if (packed_.size() == kProgramsKept) packed_.pop_front();
      found = packed_.insert(packed_.end(), {program, stored->pack()});
    }
    const std::string& whole = found->second;
    return {"", program.hex(), offset, whole.size(), whole.substr(std::min<std::size_t>(offset, whole.size()), size)};
  }

  // Adds a piece of an outcome, and returns how many of its bytes have arrived. A worker sends one outcome at a time.
  std::uint64_t add(const Piece& piece) {
    Piece& whole = arriving_[piece.worker];
    if (piece.offset == 0 || whole.name != piece.name || whole.total != piece.total)
      whole = {piece.worker, piece.name, 0, piece.total};
    if (piece.offset == whole.bytes.size()) whole.bytes.append(piece.bytes, 0, whole.total - piece.offset);
    return whole.bytes.size();
  }

  std::string take(const std::string& worker) { return std::move(arriving_.extract(worker).mapped().bytes); }

  void keep_only(const std::function<bool(const std::string& worker)>& is_present) {
    std::erase_if(arriving_, [&](const auto& entry) { return !is_present(entry.first); });
  }

 private:
  static constexpr std::size_t kProgramsKept = 4;

  const referee::ProgramCache& programs_;
  std::deque<std::pair<Digest, std::string>> packed_;  // the programs that were requested last
  std::map<std::string, Piece> arriving_;              // the incomplete outcomes, by worker
};

}  // namespace liga::cluster
