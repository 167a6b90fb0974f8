#include "worker_session.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "liga/core/log.hpp"

namespace liga::cluster {

WorkerSession::WorkerSession(referee::PlayResources resources, std::size_t slots, std::uintmax_t cache_bytes,
                             const NatsConnection& nats, TaskQueue& tasks, const std::string& worker,
                             std::string daemon)
    : nats_(nats),
      tasks_(tasks),
      daemon_(std::move(daemon)),
      slots_(resources, slots, [&tasks] { tasks.wake(); }),
      transfers_(nats, resources.programs, worker, cache_bytes) {}

WorkerSession::~WorkerSession() {
  for (const auto& [ticket, held] : held_)
    nats_.acknowledge(held.reply_to, NatsConnection::Acknowledgement::handed_back);
}

std::set<std::int64_t> WorkerSession::held_tickets() const {
  std::set<std::int64_t> tickets;
  for (const auto& entry : held_) tickets.insert(entry.first);
  return tickets;
}

// A slot goes on while its last outcome is on its way, but outcomes do not pile up behind a daemon that is busy.
bool WorkerSession::has_room() const {
  const auto playing = std::ranges::count_if(held_, [](const auto& entry) { return !entry.second.has_ended; });
  return static_cast<std::size_t>(playing) < slots_.slots() && held_.size() < 2 * slots_.slots();
}

std::vector<Digest> WorkerSession::programs_in_play() const {
  std::vector<Digest> programs;
  for (const auto& [ticket, held] : held_) {
    if (!held.has_ended) std::ranges::transform(held.fixture.bots, std::back_inserter(programs), &Bot::program);
  }
  return programs;
}

void WorkerSession::take(Fixture fixture, const std::string& reply_to) {
  const std::int64_t ticket = fixture.ticket;
  // The server had given up on this worker, and has now offered it the same fixture again.
  if (const auto held = held_.find(ticket); held != held_.end()) {
    held->second.reply_to = reply_to;
    return;
  }
  if (!has_room()) return nats_.acknowledge(reply_to, NatsConnection::Acknowledgement::handed_back);

  std::vector<Digest> wanted;
  std::ranges::transform(fixture.bots, std::back_inserter(wanted), &Bot::program);
  held_[ticket] = {std::move(fixture), reply_to};
  transfers_.fetch(std::move(wanted), programs_in_play(),
                   [this, weak = weak_from_this(), ticket](const std::optional<Void>& failure) {
                     tasks_.post([weak, ticket, failure] {
                       if (const auto self = weak.lock()) self->begin(ticket, failure);
                     });
                   });
}

void WorkerSession::begin(std::int64_t ticket, const std::optional<Void>& failure) {
  if (failure) return end(ticket, *failure);
  const Fixture& fixture = held_.at(ticket).fixture;
  log::debug(fmt::format("playing fixture {}", fixture.number));
  try {
    slots_.start(fixture);
  } catch (const HostError& error) {
    end(ticket, Void{error.what()});
  }
}

void WorkerSession::end(std::int64_t ticket, RemoteOutcome outcome) {
  HeldFixture& held = held_.at(ticket);
  held.has_ended = true;
  transfers_.trim(programs_in_play());
  const auto* spoiled = std::get_if<Void>(&outcome);
  const bool is_spoiled = spoiled != nullptr;
  if (is_spoiled) log::warning(fmt::format("fixture {} is void here: {}", held.fixture.number, spoiled->reason));
  transfers_.upload(
      outcome_name(daemon_, ticket), std::move(outcome), [this, weak = weak_from_this(), ticket, is_spoiled] {
        tasks_.post([weak, ticket, is_spoiled] {
          const auto self = weak.lock();
          if (!self) return;
          self->nats_.acknowledge(self->held_.extract(ticket).mapped().reply_to, NatsConnection::Acknowledgement::done);
          self->has_spoiled_ = self->has_spoiled_ || is_spoiled;
        });
      });
}

bool WorkerSession::collect() {
  for (EndedFixture& played : slots_.collect({})) end(played.fixture.ticket, std::move(played.outcome));
  return std::exchange(has_spoiled_, false);
}

void WorkerSession::keep_alive() const {
  for (const auto& [ticket, held] : held_) nats_.acknowledge(held.reply_to, NatsConnection::Acknowledgement::working);
}

}  // namespace liga::cluster
