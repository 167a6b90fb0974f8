#include "coordinator.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "liga/core/log.hpp"
#include "liga/core/text.hpp"
#include "remote_record.hpp"

namespace liga::cluster {
namespace {

using std::chrono::milliseconds;

constexpr milliseconds kLookEvery{250};
constexpr milliseconds kRestAfterSpoiling{500};
constexpr std::chrono::seconds kRestAfterRefusal{30};
// A fixture is itself to blame only once workers that play others well have spoiled it so often.
constexpr std::ptrdiff_t kSpoilsToAVoid = 3;

[[noreturn]] void give_way(const NatsServer& server) {
  throw LastingHostError("another daemon is using " + server.url + "; give each a server or an account of its own");
}

Moment now() { return std::chrono::steady_clock::now(); }

}  // namespace

bool Crew::can_play(const Runtimes& needs) const {
  return std::ranges::any_of(kinds, [&](const Traits& kind) { return kind.has(needs); });
}

Coordinator::Coordinator(NatsServer server, referee::PlayResources resources, const Traits& own, Customer customer)
    : server_(std::move(server)),
      is_sandboxed_(own.is_sandboxed),
      customer_(std::move(customer)),
      roster_(own),
      games_(resources.games),
      transfers_(resources.programs) {}

Coordinator::~Coordinator() {
  is_closing_ = true;
  mailbox_->wake();
  thread_.join();
}

void Coordinator::offer(RemoteFixture remote) {
  mailbox_->post([this, offered = std::move(remote)] { out_.insert({offered.fixture.ticket, {offered}}); });
}

void Coordinator::run() {
  while (!is_closing_) {
    // However long the errands take, no worker is blamed for a heartbeat that is waiting behind them.
    const Moment heard_up_to = now();
    mailbox_->run(kLookEvery);
    try {
      if (!nats_ && now() >= next_check_) connect();
      if (nats_) tend(*nats_);
    } catch (const std::exception& error) {
      const bool is_refused = is_lasting(error);
      if (is_refused) nats_.reset();
      note_trouble(error.what());
      lose_queue();
      next_check_ = now() + (is_refused ? kRestAfterRefusal : kHeartbeat);
    }
    if (is_crew_stale_ || now() >= next_look_) look_around(heard_up_to);
  }
  try {
    if (nats_ && nats_->is_up()) nats_->delete_stream();
  } catch (const HostError& error) {
    log::debug(error.what());
  }
}

void Coordinator::connect() {
  const auto nats = std::make_shared<NatsConnection>(server_, "liga serve");
  must_give_way_ = false;
  if (nats->request(kAnyDaemon, "{}")) give_way(server_);
  const auto listen = [&](const char* subject,
                          std::function<void(Coordinator&, NatsConnection&, const NatsMessage&)> handle) {
    nats->subscribe(subject, mailbox_,
                    [this, run = std::move(handle), weak = std::weak_ptr(nats)](const NatsMessage& nats_message) {
                      if (const auto alive = weak.lock(); alive && !nats_message.reply_to.empty())
                        run(*this, *alive, nats_message);
                    });
  };
  listen(kAnyDaemon, [](Coordinator& self, NatsConnection& own, const NatsMessage& nats_message) {
    self.must_give_way_ = self.must_give_way_ || nats_message.body < self.id_;
    own.publish(nats_message.reply_to, "{}");
  });
  listen(kHello, &Coordinator::welcome);
  listen(kProgram, &Coordinator::lend);
  listen(kOutcome, &Coordinator::receive);
  nats->delete_stream();
  nats->publish(kRollCall, "{}");
  nats_ = nats;
  log::info("workers can join through " + server_.url);
}

void Coordinator::tend(NatsConnection& nats) {
  if (must_give_way_) give_way(server_);
  if (now() >= next_check_) {
    nats.expect_open();
    if (!nats.is_up()) throw HostError("the NATS server " + server_.url + " is gone");
    nats.publish(kAnyDaemon, id_, "_INBOX." + id_);
    // A worker acknowledges a fixture only after it has been concluded here, so none of these can have left the stream.
    const auto queued =
        std::ranges::count_if(out_, [&](const auto& entry) { return entry.second.queued_in == queue_.making(); });
    if (!queue_.is_whole(nats, queued)) {
      log::warning("the work queue has been lost, and is made again");
      lose_queue();
    }
    queue_more(nats);
    next_check_ = now() + kHeartbeat;
    note_trouble("");
  }
  if (trouble_.empty()) queue_more(nats);
}

// One that was queued before may be in play still. The heartbeats tell, once each worker has had time to send one.
void Coordinator::queue_more(NatsConnection& nats) {
  std::optional<std::set<std::int64_t>> in_hand;
  for (auto& [ticket, out] : out_) {
    if (out.queued_in == queue_.making()) continue;
    if (out.queued_in && !in_hand) in_hand = roster_.in_hand();
    if (out.queued_in && in_hand && (now() < requeue_from_ || in_hand->contains(ticket))) continue;
    queue_.put(nats, {id_, out.remote.fixture}, out.remote.needs);
    out.queued_in = queue_.making();
  }
}

void Coordinator::lose_queue() {
  queue_.discard();
  requeue_from_ = now() + 2 * kHeartbeat;
}

void Coordinator::note_trouble(const std::string& trouble) {
  if (std::exchange(trouble_, trouble) == trouble) return;
  log::warning(trouble.empty() ? "the workers can be reached again" : "no work reaches the workers: " + trouble);
  is_crew_stale_ = true;
}

// Takes back the fixtures that no worker is left to play.
void Coordinator::look_around(Moment heard_up_to) {
  roster_.sweep(heard_up_to);
  transfers_.keep_only([&](const std::string& worker) { return roster_.find(worker) != nullptr; });
  Crew crew{roster_.slots(), roster_.kinds(), {roster_.reports(now()), trouble_}};
  // Work that is out stays with workers that can still be heard, but no more is sent after it.
  customer_.crew_is(trouble_.empty() ? crew : Crew{0, {}, crew.worker_pool});
  for (auto entry = out_.begin(); entry != out_.end();) {
    Out& out = entry->second;
    const bool is_stranded = !crew.can_play(out.remote.needs) || (!out.queued_in && !trouble_.empty());
    if (is_stranded && out.queued_in == queue_.making()) lose_queue();
    if (is_stranded) customer_.handed_back(std::move(out.remote));
    entry = is_stranded ? out_.erase(entry) : std::next(entry);
  }
  is_crew_stale_ = false;
  next_look_ = now() + kLookEvery;
}

void Coordinator::welcome(NatsConnection& nats, const NatsMessage& nats_message) {
  Hello hello = read_hello(nats_message.body);
  if (hello.daemon != id_) hello.in_hand.clear();
  is_crew_stale_ = is_crew_stale_ || hello.slots == 0 || roster_.find(hello.id) == nullptr;
  roster_.hear(hello, now());
  if (hello.slots == 0) return;
  Welcome welcome{id_, roster_.objection_to(hello.id)};
  if (welcome.set_aside.empty()) welcome.consumers = queue_.consumers_for(hello.traits);
  nats.publish(nats_message.reply_to, encode(welcome));
}

// Only the programs of fixtures that are out.
void Coordinator::lend(NatsConnection& nats, const NatsMessage& nats_message) {
  const Piece asked = read_piece(nats_message.body);
  const Digest program{from_hex(asked.name).value_or(Bytes32())};
  const bool is_out = std::ranges::any_of(out_, [&](const auto& entry) {
    return std::ranges::count(entry.second.remote.fixture.bots, program, &Bot::program) != 0;
  });
  nats.publish(nats_message.reply_to,
               encode(is_out ? transfers_.piece_of(program, asked.offset, nats.piece_size()) : Piece()));
}

// The first outcome of a fixture to arrive whole is the only one that is looked at.
void Coordinator::receive(NatsConnection& nats, const NatsMessage& nats_message) {
  const Piece piece = read_piece(nats_message.body);
  const Hello* worker = roster_.find(piece.worker);
  // One that was given up for gone will send it again, after its next heartbeat.
  if (worker == nullptr) return nats.publish(nats_message.reply_to, encode(Piece()));
  const auto ticket = parse_integer(std::string_view(piece.name).substr(piece.name.find('/') + 1)).value_or(0);
  const bool is_wanted = piece.name == outcome_name(id_, ticket) && out_.contains(ticket);
  const std::uint64_t have = is_wanted ? transfers_.add(piece) : piece.total;
  nats.publish(nats_message.reply_to, encode(Piece{.offset = have, .total = piece.total}));
  if (is_wanted && have == piece.total)
    conclude(*worker, std::move(out_.extract(ticket).mapped().remote), transfers_.take(piece.worker));
}

void Coordinator::conclude(const Hello& worker, RemoteFixture remote, std::string_view sent) {
  RemoteOutcome outcome = verify_remote_record(games_, sent, remote.fixture, worker.name, is_sandboxed_);
  const auto* spoiled = std::get_if<Void>(&outcome);
  if (spoiled == nullptr) {
    roster_.credit(worker.id, now());
    return customer_.played({std::move(remote.fixture), std::move(outcome)});
  }
  log::info(
      fmt::format("the worker {} has spoiled fixture {}: {}", worker.name, remote.fixture.number, spoiled->reason));
  roster_.blame(worker.id, remote.fixture.ticket, *spoiled, now());
  is_crew_stale_ = true;
  remote.spoilers.push_back(worker.id);
  std::erase_if(remote.spoilers, [&](const std::string& id) { return !roster_.is_proven(id); });
  if (std::ssize(remote.spoilers) >= kSpoilsToAVoid)
    return customer_.played({std::move(remote.fixture), Void{spoiled->reason}});
  remote.not_before = now() + kRestAfterSpoiling;
  customer_.handed_back(std::move(remote));
}

}  // namespace liga::cluster
