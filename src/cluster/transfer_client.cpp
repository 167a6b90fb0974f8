#include "transfer_client.hpp"

#include "liga/core/log.hpp"
#include "liga/core/signals.hpp"

namespace liga::cluster {
namespace {

std::string encode_if_possible(const RemoteOutcome& outcome) {
  try {
    std::string whole = encode(outcome);
    return whole.size() <= kLargestTransfer ? std::move(whole) : encode(VoidReason{"its record is too large to send"});
  } catch (const std::bad_alloc&) {
    return encode(VoidReason{"the worker ran out of memory"});
  }
}

}  // namespace

void TransferClient::run(std::stop_token stop) {
  stop_ = std::move(stop);
  const std::stop_callback wake(stop_, [this] { tasks_.wake(); });
  try {
    while (!stop_.stop_requested()) tasks_.run(std::chrono::hours(1));
  } catch (const Interrupted&) {
    log::debug("a transfer is abandoned");
  }
}

void TransferClient::pause() const {
  if (stop_.stop_requested()) throw Interrupted();
  std::this_thread::sleep_for(std::chrono::milliseconds(100));
}

Piece TransferClient::ask(const char* subject, const Piece& piece) {
  for (const std::string question = encode(piece);; pause()) {
    if (stop_.stop_requested()) throw Interrupted();
    try {
      if (const auto answer = nats_.request(subject, question)) return read_piece(*answer);
    } catch (const BadMessage& error) {
      log::warning(std::string("the daemon's answer cannot be read: ") + error.what());
    }
  }
}

void TransferClient::download(const Digest& program) {
  std::string packed;
  for (std::uint64_t total = 1; packed.size() < total;) {
    const Piece piece = ask(kProgramSubject, {worker_, program.hex(), packed.size()});
    if (piece.bytes.empty()) throw HostError("the daemon does not have the program " + program.hex());
    total = piece.total;
    packed += piece.bytes;
  }
  if (Digest::of(packed) != program) throw HostError("the program " + program.hex() + " was damaged on its way");
  programs_.put(Program::unpack(packed));
  log::info("fetched the program " + program.hex().substr(0, 12));
}

void TransferClient::fetch(std::vector<Digest> wanted, std::vector<Digest> in_use,
                           std::function<void(std::optional<VoidReason>)> then) {
  tasks_.post([this, wanted = std::move(wanted), in_use = std::move(in_use), then = std::move(then)] {
    std::optional<VoidReason> failure;
    try {
      for (const Digest& program : wanted) {
        if (checked_.contains(program.bytes) ? programs_.touch(program) : programs_.get(program).has_value()) {
          checked_.insert(program.bytes);
          continue;
        }
        download(program);
        fits_ = programs_.trim(cache_bytes_, in_use);
      }
    } catch (const Interrupted&) {
      throw;
    } catch (const std::exception& error) {
      failure = {error.what(), is_lasting(error)};
    }
    then(failure);
  });
}

void TransferClient::trim(std::vector<Digest> in_use) {
  tasks_.post([this, in_use = std::move(in_use)] { fits_ = fits_ || programs_.trim(cache_bytes_, in_use); });
}

void TransferClient::upload(std::string name, RemoteOutcome outcome, std::function<void()> then) {
  tasks_.post([this, name = std::move(name), outcome = std::move(outcome), then = std::move(then)] {
    if (std::holds_alternative<VoidReason>(outcome)) checked_.clear();
    const std::string whole = encode_if_possible(outcome);
    for (std::uint64_t offset = 0; offset < whole.size();) {
      const Piece answer =
          ask(kOutcomeSubject, {worker_, name, offset, whole.size(), whole.substr(offset, nats_.piece_size())});
      if (answer.offset <= offset) pause();
      offset = answer.offset;
    }
    then();
  });
}

}  // namespace liga::cluster
