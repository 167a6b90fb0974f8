#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "liga/core/log.hpp"
#include "liga/games/judged/make_game.hpp"
#include "liga/referee/slots.hpp"
#include "transfer_client.hpp"

namespace liga::cluster {

// Holds a worker's fixtures for one run of one daemon. The thread that runs `tasks` drives it. Destroying it hands all
// its fixtures back to the server.
class WorkerSession : public std::enable_shared_from_this<WorkerSession> {
 public:
  // Borrows `nats` and `tasks`.
  WorkerSession(referee::PlayResources resources, std::size_t slots, std::uintmax_t cache_bytes,
                const NatsConnection& nats, TaskQueue& tasks, const std::string& worker, std::string daemon)
      : resources_(resources),
        nats_(nats),
        tasks_(tasks),
        daemon_(std::move(daemon)),
        slots_(resources, slots, [&tasks] { tasks.wake(); }),
        transfers_(nats, resources.programs, worker, cache_bytes) {}

  ~WorkerSession() {
    for (const auto& [ticket, held] : held_) nats_.acknowledge(held.reply_to, Acknowledgement::handed_back);
  }

  [[nodiscard]] const std::string& daemon() const { return daemon_; }
  [[nodiscard]] std::set<std::int64_t> held_tickets() const {
    const auto tickets = std::views::keys(held_);
    return {tickets.begin(), tickets.end()};
  }

  // A slot goes on while its last outcome is on its way, but outcomes do not pile up behind a daemon that is busy.
  [[nodiscard]] bool has_room() const {
    const auto playing = std::ranges::count_if(held_, [](const auto& entry) { return !entry.second.has_ended; });
    return static_cast<std::size_t>(playing) < slots_.slots() && held_.size() < 2 * slots_.slots();
  }

  // Starts on a fixture, or hands it back if there is no room. `reply_to` is where its message is acknowledged.
  void take(Assignment assignment, const std::string& reply_to) {
    const std::int64_t ticket = assignment.fixture.ticket;
    // The server had given up on this worker, and has now offered it the same fixture again.
    if (const auto held = held_.find(ticket); held != held_.end()) {
      held->second.reply_to = reply_to;
      return;
    }
    if (!has_room()) return nats_.acknowledge(reply_to, Acknowledgement::handed_back);

    std::vector<Digest> wanted = assignment.programs();
    held_[ticket] = {std::move(assignment), reply_to};
    transfers_.fetch(std::move(wanted), programs_in_play(),
                     [this, weak = weak_from_this(), ticket](const std::optional<VoidReason>& failure) {
                       tasks_.post([weak, ticket, failure] {
                         if (const auto self = weak.lock()) self->begin(ticket, failure);
                       });
                     });
  }

  // Uploads the outcomes that the slots have finished. Returns whether a VoidReason was uploaded since the last call.
  bool collect() {
    for (EndedFixture& played : slots_.collect({})) end(played.fixture.ticket, std::move(played.outcome));
    return std::exchange(has_spoiled_, false);
  }

  // Tells the server that each fixture is still being worked on.
  void keep_alive() const {
    for (const auto& [ticket, held] : held_) nats_.acknowledge(held.reply_to, Acknowledgement::working);
  }

 private:
  struct HeldFixture {
    Assignment assignment;
    std::string reply_to;
    bool has_ended = false;
  };

  [[nodiscard]] std::vector<Digest> programs_in_play() const {
    std::vector<Digest> programs;
    for (const auto& [ticket, held] : held_) {
      if (!held.has_ended) std::ranges::copy(held.assignment.programs(), std::back_inserter(programs));
    }
    return programs;
  }

  void begin(std::int64_t ticket, const std::optional<VoidReason>& failure) {
    if (failure) return end(ticket, *failure);
    const auto& [daemon, fixture, judge] = held_.at(ticket).assignment;
    log::debug(fmt::format("playing fixture {}", fixture.number));
    try {
      if (const auto& version = fixture.game.version;
          judge && version && resources_.games.find_version(*version) == nullptr) {
        const referee::ProgramCache& programs = resources_.programs;
        resources_.games.add_version(
            games::judged::make_game(programs.copy_of(*version).files, programs.copy_of(*judge)));
      }
      slots_.start(fixture);
    } catch (const Error& error) {
      end(ticket, VoidReason{error.what()});
    }
  }

  void end(std::int64_t ticket, RemoteOutcome outcome) {
    HeldFixture& held = held_.at(ticket);
    held.has_ended = true;
    transfers_.trim(programs_in_play());
    const auto* spoiled = std::get_if<VoidReason>(&outcome);
    const bool is_spoiled = spoiled != nullptr;
    if (is_spoiled)
      log::warning(fmt::format("fixture {} is void here: {}", held.assignment.fixture.number, spoiled->reason));
    transfers_.upload(outcome_name(daemon_, ticket), std::move(outcome),
                      [this, weak = weak_from_this(), ticket, is_spoiled] {
                        tasks_.post([weak, ticket, is_spoiled] {
                          const auto self = weak.lock();
                          if (!self) return;
                          self->nats_.acknowledge(self->held_.extract(ticket).mapped().reply_to, Acknowledgement::done);
                          self->has_spoiled_ = self->has_spoiled_ || is_spoiled;
                        });
                      });
  }

  referee::PlayResources resources_;
  const NatsConnection& nats_;
  TaskQueue& tasks_;
  const std::string daemon_;
  std::map<std::int64_t, HeldFixture> held_;  // by ticket
  bool has_spoiled_ = false;
  referee::Slots slots_;
  TransferClient transfers_;
};

}  // namespace liga::cluster
