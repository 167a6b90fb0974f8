#include "exchange.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "liga/core/log.hpp"
#include "liga/core/text.hpp"
#include "scrutiny.hpp"

namespace liga::cluster {
namespace {

using std::chrono::milliseconds;

constexpr milliseconds kLookEvery{250};
constexpr milliseconds kRestAfterSpoiling{500};
constexpr std::chrono::seconds kRestAfterRefusal{30};
// A fixture is itself to blame only once workers that play others well have spoiled it so often.
constexpr std::ptrdiff_t kSpoilsToAVoid = 3;

[[noreturn]] void give_way(const Server& server) {
  throw HostRefusal("another daemon is using " + server.url + "; give each a server or an account of its own");
}

Moment now() { return std::chrono::steady_clock::now(); }

}  // namespace

bool Crew::can_play(const Runtimes& needs) const {
  return std::ranges::any_of(kinds, [&](const Traits& kind) { return kind.has(needs); });
}

Exchange::Exchange(Server server, const referee::ProgramCache& programs, const Traits& own, Customer customer)
    : server_(std::move(server)),
      is_sandboxed_(own.is_sandboxed),
      customer_(std::move(customer)),
      roster_(own),
      depot_(programs) {}

Exchange::~Exchange() {
  is_closing_ = true;
  mailbox_->wake();
  thread_.join();
}

void Exchange::offer(Consignment consignment) {
  mailbox_->post([this, offered = std::move(consignment)] { out_.insert({offered.fixture.ticket, {offered}}); });
}

void Exchange::run() {
  while (!is_closing_) {
    // However long the errands take, no worker is blamed for a heartbeat that is waiting behind them.
    const Moment heard_up_to = now();
    mailbox_->run(kLookEvery);
    try {
      if (!link_ && now() >= next_check_) connect();
      if (link_) tend(*link_);
    } catch (const std::exception& error) {
      const bool is_refused = dynamic_cast<const HostRefusal*>(&error) != nullptr;
      if (is_refused) link_.reset();
      note_trouble(error.what());
      lose_queue();
      next_check_ = now() + (is_refused ? kRestAfterRefusal : kHeartbeat);
    }
    if (is_crew_stale_ || now() >= next_look_) look_around(heard_up_to);
  }
  try {
    if (link_ && link_->is_up()) link_->delete_stream();
  } catch (const HostError& error) {
    log::debug(error.what());
  }
}

void Exchange::connect() {
  const auto link = std::make_shared<Link>(server_, "liga serve");
  must_give_way_ = false;
  if (link->request(kAnyDaemon, "{}")) give_way(server_);
  const auto listen = [&](const char* subject, std::function<void(Exchange&, Link&, const Letter&)> handle) {
    link->subscribe(subject, mailbox_,
                    [this, run = std::move(handle), weak = std::weak_ptr(link)](const Letter& letter) {
                      if (const auto alive = weak.lock(); alive && !letter.reply_to.empty()) run(*this, *alive, letter);
                    });
  };
  listen(kAnyDaemon, [](Exchange& self, Link& own, const Letter& letter) {
    self.must_give_way_ = self.must_give_way_ || letter.body < self.id_;
    own.publish(letter.reply_to, "{}");
  });
  listen(kHello, &Exchange::welcome);
  listen(kProgram, &Exchange::lend);
  listen(kOutcome, &Exchange::receive);
  link->delete_stream();
  link->publish(kRollCall, "{}");
  link_ = link;
  log::info("workers can join through " + server_.url);
}

void Exchange::tend(Link& link) {
  if (must_give_way_) give_way(server_);
  if (now() >= next_check_) {
    link.expect_open();
    if (!link.is_up()) throw HostError("the NATS server " + server_.url + " is gone");
    link.publish(kAnyDaemon, id_, "_INBOX." + id_);
    // A worker acknowledges a fixture only after it has been concluded here, so none of these can have left the stream.
    const auto queued =
        std::ranges::count_if(out_, [&](const auto& entry) { return entry.second.queued_in == queue_.making(); });
    if (!queue_.is_whole(link, queued)) {
      log::warning("the work queue has been lost, and is made again");
      lose_queue();
    }
    queue_more(link);
    next_check_ = now() + kHeartbeat;
    note_trouble("");
  }
  if (trouble_.empty()) queue_more(link);
}

// One that was queued before may be in play still. The heartbeats tell, once each worker has had time to send one.
void Exchange::queue_more(Link& link) {
  std::optional<std::set<std::int64_t>> in_hand;
  for (auto& [ticket, out] : out_) {
    if (out.queued_in == queue_.making()) continue;
    if (out.queued_in && !in_hand) in_hand = roster_.in_hand();
    if (out.queued_in && in_hand && (now() < requeue_from_ || in_hand->contains(ticket))) continue;
    queue_.put(link, {id_, out.consignment.fixture}, out.consignment.needs);
    out.queued_in = queue_.making();
  }
}

void Exchange::lose_queue() {
  queue_.discard();
  requeue_from_ = now() + 2 * kHeartbeat;
}

void Exchange::note_trouble(const std::string& trouble) {
  if (std::exchange(trouble_, trouble) == trouble) return;
  log::warning(trouble.empty() ? "the workers can be reached again" : "no work reaches the workers: " + trouble);
  is_crew_stale_ = true;
}

// Takes back the fixtures that no worker is left to play.
void Exchange::look_around(Moment heard_up_to) {
  roster_.sweep(heard_up_to);
  depot_.keep_only([&](const std::string& worker) { return roster_.find(worker) != nullptr; });
  Crew crew{roster_.slots(), roster_.kinds(), {roster_.reports(now()), trouble_}};
  // Work that is out stays with workers that can still be heard, but no more is sent after it.
  customer_.crew_is(trouble_.empty() ? crew : Crew{0, {}, crew.workforce});
  for (auto entry = out_.begin(); entry != out_.end();) {
    Out& out = entry->second;
    const bool is_stranded = !crew.can_play(out.consignment.needs) || (!out.queued_in && !trouble_.empty());
    if (is_stranded && out.queued_in == queue_.making()) lose_queue();
    if (is_stranded) customer_.handed_back(std::move(out.consignment));
    entry = is_stranded ? out_.erase(entry) : std::next(entry);
  }
  is_crew_stale_ = false;
  next_look_ = now() + kLookEvery;
}

void Exchange::welcome(Link& link, const Letter& letter) {
  Hello hello = read_hello(letter.body);
  if (hello.daemon != id_) hello.in_hand.clear();
  is_crew_stale_ = is_crew_stale_ || hello.slots == 0 || roster_.find(hello.id) == nullptr;
  roster_.hear(hello, now());
  if (hello.slots == 0) return;
  Welcome welcome{id_, roster_.objection_to(hello.id)};
  if (welcome.set_aside.empty()) welcome.consumers = queue_.consumers_for(hello.traits);
  link.publish(letter.reply_to, encode(welcome));
}

// Only the programs of fixtures that are out.
void Exchange::lend(Link& link, const Letter& letter) {
  const Piece asked = read_piece(letter.body);
  const Digest program{from_hex(asked.name).value_or(Bytes32())};
  const bool is_out = std::ranges::any_of(out_, [&](const auto& entry) {
    return std::ranges::count(entry.second.consignment.fixture.bots, program, &Bot::program) != 0;
  });
  link.publish(letter.reply_to, encode(is_out ? depot_.piece_of(program, asked.offset, link.piece_size()) : Piece()));
}

// The first outcome of a fixture to arrive whole is the only one that is looked at.
void Exchange::receive(Link& link, const Letter& letter) {
  const Piece piece = read_piece(letter.body);
  const Hello* worker = roster_.find(piece.worker);
  // One that was given up for gone will send it again, after its next heartbeat.
  if (worker == nullptr) return link.publish(letter.reply_to, encode(Piece()));
  const auto ticket = parse_integer(std::string_view(piece.name).substr(piece.name.find('/') + 1)).value_or(0);
  const bool is_wanted = piece.name == outcome_name(id_, ticket) && out_.contains(ticket);
  const std::uint64_t have = is_wanted ? depot_.add(piece) : piece.total;
  link.publish(letter.reply_to, encode(Piece{.offset = have, .total = piece.total}));
  if (is_wanted && have == piece.total)
    conclude(*worker, std::move(out_.extract(ticket).mapped().consignment), depot_.take(piece.worker));
}

void Exchange::conclude(const Hello& worker, Consignment consignment, std::string_view sent) {
  Outcome outcome = scrutinise(sent, consignment.fixture, worker.name, is_sandboxed_);
  const auto* spoiled = std::get_if<Void>(&outcome);
  if (spoiled == nullptr) {
    roster_.credit(worker.id, now());
    return customer_.played({std::move(consignment.fixture), std::move(outcome)});
  }
  log::info(fmt::format("the worker {} has spoiled fixture {}: {}", worker.name, consignment.fixture.number,
                        spoiled->reason));
  roster_.blame(worker.id, consignment.fixture.ticket, *spoiled, now());
  is_crew_stale_ = true;
  consignment.spoilers.push_back(worker.id);
  std::erase_if(consignment.spoilers, [&](const std::string& id) { return !roster_.is_proven(id); });
  if (std::ssize(consignment.spoilers) >= kSpoilsToAVoid)
    return customer_.played({std::move(consignment.fixture), Void{spoiled->reason}});
  consignment.not_before = now() + kRestAfterSpoiling;
  customer_.handed_back(std::move(consignment));
}

}  // namespace liga::cluster
