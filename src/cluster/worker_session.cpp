#include "worker_session.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "liga/core/log.hpp"

namespace liga::cluster {

WorkerSession::WorkerSession(const WorkerOptions& options, const NatsConnection& nats,
                             const referee::ProgramCache& programs, Mailbox& mailbox, const std::string& worker,
                             std::string daemon)
    : nats_(nats),
      mailbox_(mailbox),
      daemon_(std::move(daemon)),
      slots_({options.games, programs, options.protection}, options.slots, [&mailbox] { mailbox.wake(); }),
      transfers_(nats, programs, worker, options.cache_bytes) {}

WorkerSession::~WorkerSession() {
  for (const auto& [ticket, task] : tasks_) nats_.acknowledge(task.receipt, NatsConnection::Receipt::handed_back);
}

std::set<std::int64_t> WorkerSession::in_hand() const {
  std::set<std::int64_t> tickets;
  for (const auto& entry : tasks_) tickets.insert(entry.first);
  return tickets;
}

// A slot goes on while its last outcome is on its way, but outcomes do not pile up behind a daemon that is busy.
bool WorkerSession::has_room() const {
  const auto playing = std::ranges::count_if(tasks_, [](const auto& entry) { return !entry.second.has_ended; });
  return static_cast<std::size_t>(playing) < slots_.slots() && tasks_.size() < 2 * slots_.slots();
}

std::vector<Digest> WorkerSession::programs_in_play() const {
  std::vector<Digest> programs;
  for (const auto& [ticket, task] : tasks_) {
    if (!task.has_ended) std::ranges::transform(task.fixture.bots, std::back_inserter(programs), &Bot::program);
  }
  return programs;
}

void WorkerSession::take(Fixture fixture, const std::string& receipt) {
  const std::int64_t ticket = fixture.ticket;
  // The server had given this worker up, and has now offered the fixture to it again.
  if (const auto held = tasks_.find(ticket); held != tasks_.end()) {
    held->second.receipt = receipt;
    return;
  }
  if (!has_room()) return nats_.acknowledge(receipt, NatsConnection::Receipt::handed_back);

  std::vector<Digest> wanted;
  std::ranges::transform(fixture.bots, std::back_inserter(wanted), &Bot::program);
  tasks_[ticket] = {std::move(fixture), receipt};
  transfers_.fetch(std::move(wanted), programs_in_play(),
                   [this, weak = weak_from_this(), ticket](const std::optional<Void>& failure) {
                     mailbox_.post([weak, ticket, failure] {
                       if (const auto self = weak.lock()) self->begin(ticket, failure);
                     });
                   });
}

void WorkerSession::begin(std::int64_t ticket, const std::optional<Void>& failure) {
  if (failure) return end(ticket, *failure);
  const Fixture& fixture = tasks_.at(ticket).fixture;
  log::debug(fmt::format("playing fixture {}", fixture.number));
  try {
    slots_.start(fixture);
  } catch (const HostError& error) {
    end(ticket, Void{error.what()});
  }
}

void WorkerSession::end(std::int64_t ticket, RemoteOutcome outcome) {
  Task& task = tasks_.at(ticket);
  task.has_ended = true;
  transfers_.trim(programs_in_play());
  const auto* spoiled = std::get_if<Void>(&outcome);
  const bool is_spoiled = spoiled != nullptr;
  if (is_spoiled) log::warning(fmt::format("fixture {} is void here: {}", task.fixture.number, spoiled->reason));
  transfers_.deliver(
      outcome_name(daemon_, ticket), std::move(outcome), [this, weak = weak_from_this(), ticket, is_spoiled] {
        mailbox_.post([weak, ticket, is_spoiled] {
          const auto self = weak.lock();
          if (!self) return;
          self->nats_.acknowledge(self->tasks_.extract(ticket).mapped().receipt, NatsConnection::Receipt::done);
          self->has_spoiled_ = self->has_spoiled_ || is_spoiled;
        });
      });
}

bool WorkerSession::collect() {
  for (EndedFixture& played : slots_.collect({})) end(played.fixture.ticket, std::move(played.outcome));
  return std::exchange(has_spoiled_, false);
}

void WorkerSession::keep_alive() const {
  for (const auto& [ticket, task] : tasks_) nats_.acknowledge(task.receipt, NatsConnection::Receipt::working);
}

}  // namespace liga::cluster
