#include "coordinator.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "liga/core/log.hpp"
#include "liga/core/text.hpp"
#include "remote_record.hpp"

namespace liga::cluster {
namespace {

using std::chrono::milliseconds;

constexpr milliseconds kReviewEvery{250};
constexpr milliseconds kRestAfterSpoiling{500};
constexpr std::chrono::seconds kRestAfterRefusal{30};
// A fixture is void only once otherwise reliable workers have spoiled it this many times.
constexpr std::ptrdiff_t kSpoilsToAVoid = 3;

[[noreturn]] void throw_second_daemon(const NatsServer& server) {
  throw LastingHostError(Message{"nats.other_daemon", {{"url", server.url}}});
}

TimePoint now() { return std::chrono::steady_clock::now(); }

}  // namespace

bool WorkerCapacity::can_play(const Runtimes& needs) const {
  return std::ranges::any_of(machines, [&](const MachineInfo& machine) { return machine.has(needs); });
}

Coordinator::Coordinator(NatsServer server, referee::PlayResources resources, const MachineInfo& own,
                         Callbacks callbacks)
    : server_(std::move(server)),
      is_sandboxed_(own.is_sandboxed),
      callbacks_(std::move(callbacks)),
      registry_(own),
      games_(resources.games),
      transfers_(resources.programs) {}

void Coordinator::offer(RemoteFixture remote) {
  tasks_->post([this, offered = std::move(remote)] { offered_.insert({offered.fixture.ticket, {offered}}); });
}

void Coordinator::run(const std::stop_token& stop) {
  const std::stop_callback wake(stop, [this] { tasks_->wake(); });
  while (!stop.stop_requested()) {
    // Silence is measured up to here, so that no worker expires while its heartbeat waits behind slow tasks.
    const TimePoint heard_up_to = now();
    tasks_->run(kReviewEvery);
    try {
      if (!nats_ && now() >= next_check_) connect();
      if (nats_) maintain_queue(*nats_);
    } catch (const std::exception& error) {
      const bool is_refused = is_lasting(error);
      if (is_refused) nats_.reset();
      note_trouble(error.what());
      discard_queue();
      next_check_ = now() + (is_refused ? kRestAfterRefusal : kHeartbeat);
    }
    if (is_capacity_stale_ || now() >= next_review_) review_workers(heard_up_to);
  }
  try {
    if (nats_ && nats_->is_up()) nats_->delete_stream();
  } catch (const HostError& error) {
    log::debug(error.what());
  }
}

void Coordinator::connect() {
  const auto nats = std::make_shared<NatsConnection>(server_, "liga serve");
  has_older_daemon_ = false;
  if (nats->request(kDaemonSubject, "{}")) throw_second_daemon(server_);
  const auto listen = [&](const char* subject, auto handle) {
    nats->subscribe(subject, tasks_, [this, handle, weak = std::weak_ptr(nats)](const NatsMessage& message) {
      const auto alive = weak.lock();
      if (alive && !message.reply_to.empty()) std::invoke(handle, *this, *alive, message);
    });
  };
  listen(kDaemonSubject, [](Coordinator& self, NatsConnection& own, const NatsMessage& message) {
    self.has_older_daemon_ = self.has_older_daemon_ || message.body < self.id_;
    own.publish(message.reply_to, "{}");
  });
  listen(kHelloSubject, &Coordinator::answer_hello);
  listen(kProgramSubject, &Coordinator::send_program);
  listen(kOutcomeSubject, &Coordinator::receive);
  nats->delete_stream();
  nats->publish(kHelloRequestSubject, "{}");
  nats_ = nats;
  log::info("workers can join through " + server_.url);
}

void Coordinator::maintain_queue(NatsConnection& nats) {
  if (has_older_daemon_) throw_second_daemon(server_);
  if (now() >= next_check_) {
    nats.expect_open();
    if (!nats.is_up()) throw HostError(Message{"nats.gone", {{"url", server_.url}}});
    nats.publish(kDaemonSubject, id_, "_INBOX." + id_);
    // A worker acknowledges a fixture only after its outcome has arrived here, so the stream must still hold these.
    const auto queued = std::ranges::count_if(
        offered_, [&](const auto& entry) { return entry.second.queued_in == queue_.generation(); });
    if (!queue_.is_intact(nats, queued)) {
      log::warning("the work queue has been lost, and is made again");
      discard_queue();
    }
    queue_more(nats);
    next_check_ = now() + kHeartbeat;
    note_trouble("");
  }
  if (trouble_.empty()) queue_more(nats);
}

// A fixture from a discarded stream may still be in play. Heartbeats show that, once each worker has had time for one.
void Coordinator::queue_more(NatsConnection& nats) {
  std::optional<std::set<std::int64_t>> held_tickets;
  for (auto& [ticket, offered] : offered_) {
    if (offered.queued_in == queue_.generation()) continue;
    if (offered.queued_in && !held_tickets) held_tickets = registry_.held_tickets();
    if (offered.queued_in && held_tickets && (now() < requeue_from_ || held_tickets->contains(ticket))) continue;
    queue_.put(nats, Assignment::of(id_, offered.remote.fixture, games_), offered.remote.needs);
    offered.queued_in = queue_.generation();
  }
}

void Coordinator::discard_queue() {
  queue_.discard();
  requeue_from_ = now() + 2 * kHeartbeat;
}

void Coordinator::note_trouble(const std::string& trouble) {
  if (std::exchange(trouble_, trouble) == trouble) return;
  log::warning(trouble.empty() ? "the workers can be reached again" : "no work reaches the workers: " + trouble);
  is_capacity_stale_ = true;
}

// Takes back the fixtures that no worker is left to play.
void Coordinator::review_workers(TimePoint heard_up_to) {
  registry_.expire(heard_up_to);
  transfers_.keep_only([&](const std::string& worker) { return registry_.find(worker) != nullptr; });
  WorkerCapacity capacity{registry_.slots(), registry_.machines(), {registry_.reports(now()), trouble_}};
  // During trouble, offered fixtures stay with the workers that can still be heard, but no more are accepted.
  callbacks_.capacity_changed(trouble_.empty() ? capacity : WorkerCapacity{0, {}, capacity.worker_pool});
  for (auto entry = offered_.begin(); entry != offered_.end();) {
    Offered& offered = entry->second;
    const bool is_stranded = !capacity.can_play(offered.remote.needs) || (!offered.queued_in && !trouble_.empty());
    if (is_stranded && offered.queued_in == queue_.generation()) discard_queue();
    if (is_stranded) callbacks_.handed_back(std::move(offered.remote));
    entry = is_stranded ? offered_.erase(entry) : std::next(entry);
  }
  is_capacity_stale_ = false;
  next_review_ = now() + kReviewEvery;
}

void Coordinator::answer_hello(NatsConnection& nats, const NatsMessage& message) {
  Hello hello = read_hello(message.body);
  if (hello.daemon != id_) hello.held_tickets.clear();
  is_capacity_stale_ = is_capacity_stale_ || hello.slots == 0 || registry_.find(hello.id) == nullptr;
  registry_.on_heartbeat(hello, now());
  if (hello.slots == 0) return;
  Welcome welcome{id_, registry_.why_set_aside(hello.id)};
  if (welcome.set_aside.empty()) welcome.consumers = queue_.consumers_for(hello.machine);
  nats.publish(message.reply_to, encode(welcome));
}

// Only the programs of offered fixtures are sent.
void Coordinator::send_program(NatsConnection& nats, const NatsMessage& message) {
  const Piece asked = read_piece(message.body);
  const Digest program{from_hex(asked.name).value_or(Bytes32())};
  const bool is_offered = std::ranges::any_of(offered_, [&](const auto& entry) {
    return std::ranges::count(Assignment::of(id_, entry.second.remote.fixture, games_).programs(), program) != 0;
  });
  nats.publish(message.reply_to,
               encode(is_offered ? transfers_.piece_of(program, asked.offset, nats.piece_size()) : Piece()));
}

// Only the first outcome of a fixture to arrive complete is used.
void Coordinator::receive(NatsConnection& nats, const NatsMessage& message) {
  const Piece piece = read_piece(message.body);
  const Hello* worker = registry_.find(piece.worker);
  // A worker that has expired will send the outcome again after its next heartbeat.
  if (worker == nullptr) return nats.publish(message.reply_to, encode(Piece()));
  const auto ticket = parse_integer(std::string_view(piece.name).substr(piece.name.find('/') + 1)).value_or(0);
  const bool is_wanted = piece.name == outcome_name(id_, ticket) && offered_.contains(ticket);
  const std::uint64_t have = is_wanted ? transfers_.add(piece) : piece.total;
  nats.publish(message.reply_to, encode(Piece{.offset = have, .total = piece.total}));
  if (is_wanted && have == piece.total)
    settle_outcome(*worker, std::move(offered_.extract(ticket).mapped().remote), transfers_.take(piece.worker));
}

void Coordinator::settle_outcome(const Hello& worker, RemoteFixture remote, std::string_view sent) {
  RemoteOutcome outcome = verify_remote_record(games_, sent, remote.fixture, worker.name, is_sandboxed_);
  const auto* spoiled = std::get_if<VoidReason>(&outcome);
  // A judge that fails is no fault of the worker.
  if (spoiled == nullptr || spoiled->judge_failure) {
    registry_.record_success(worker.id, now());
    return callbacks_.played({std::move(remote.fixture), std::move(outcome)});
  }
  log::info(
      fmt::format("the worker {} has spoiled fixture {}: {}", worker.name, remote.fixture.number, spoiled->reason));
  registry_.record_void(worker.id, remote.fixture.ticket, *spoiled, now());
  is_capacity_stale_ = true;
  remote.spoiled_by.push_back(worker.id);
  std::erase_if(remote.spoiled_by, [&](const std::string& id) { return !registry_.is_reliable(id); });
  if (std::ssize(remote.spoiled_by) >= kSpoilsToAVoid)
    return callbacks_.played({std::move(remote.fixture), VoidReason{spoiled->reason}});
  remote.not_before = now() + kRestAfterSpoiling;
  callbacks_.handed_back(std::move(remote));
}

}  // namespace liga::cluster
