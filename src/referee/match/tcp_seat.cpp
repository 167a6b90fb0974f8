#include "match/tcp_seat.hpp"

#include <fmt/core.h>

#include "match/fault_messages.hpp"

namespace liga::referee {
namespace {

using std::chrono::milliseconds;
using Stage = TcpConnection::Stage;

constexpr milliseconds kQuickMove{1};
// A bot has this long to read a block before the next follows it, or longer if a busy host keeps it from running.
constexpr milliseconds kTimeToRead{20};
constexpr milliseconds kMostTimeToRead{1000};
constexpr std::size_t kMostBacklog = 8 * kKiB;

constexpr milliseconds kTrialWaitAfterRejection{1000};

Launch launch_for(const SeatSetup& setup, const games::TcpTransport& tcp) {
  Launch launch = setup.launch;
  std::ranges::copy(tcp.clients[index_of(setup.seat)].arguments, std::back_inserter(launch.job.command));
  launch.job.listen_port = tcp.port;
  return launch;
}

}  // namespace

TcpSeat::TcpSeat(SlotContext& slot, const games::TcpTransport& tcp, const SeatSetup& setup)
    : tcp_(tcp),
      setup_(setup),
      process_(slot, launch_for(setup, tcp)),
      connection_(slot.loop, process_.tree(), tcp, tcp.clients[index_of(setup.seat)]),
      clock_(setup.time_control, {}, process_),
      referee_(slot) {
  process_.end_input();
}

void TcpSeat::tell(games::State& state, bool due, Moment now) {
  if (fault_) return;
  const std::size_t unsent = backlog_.size();
  state.tell(setup_.seat, setup_.time_control.time, backlog_);
  if (setup_.silence == SilencePolicy::until_stuck) transcript_.input.append(backlog_, unsent);
  if (connection_.stage() == Stage::closed) backlog_.clear();
  due_ = due;
  if (due && backlog_.empty()) asked_at_ = now;
}

void TcpSeat::resume(Moment now) {
  process_.tree().set_stopped(is_suspended());
  last_block_at_ = now;
}

bool TcpSeat::blocks_turn() const { return due_ || backlog_.size() > kMostBacklog; }

bool TcpSeat::is_ready(Moment now) {
  sandbox::Meter& meter = process_.tree().meter();
  const std::optional<bool> has_read = connection_.has_read_all();
  if (has_read ? *has_read : !meter.wants_to_run()) return true;
  if (now - last_block_at_ < kTimeToRead) return false;
  if (!processor_when_late_) processor_when_late_ = meter.processor();
  return now - last_block_at_ > kMostTimeToRead || meter.processor() - *processor_when_late_ >= kTimeToRead ||
         !meter.wants_to_run();
}

// A bot may be some blocks behind the table, so its own deal is that of the blocks that it is sent.
void TcpSeat::note_place_of(std::string_view block) {
  const games::TcpTransport::Place place = tcp_.place_of_block(block);
  if (place == games::TcpTransport::Place::starts_deal && ++deals_begun_ > 1) process_.begin_deal(deals_begun_);
  if (place == games::TcpTransport::Place::ends_match) process_.begin_deal(kAfterLastDeal);
}

bool TcpSeat::deliver(Moment now) {
  if (has_spent_allowance_) process_.tree().set_stopped(is_suspended());
  if (is_suspended()) last_block_at_ = now;
  if (!has_block_to_send() || !is_ready(now)) return false;
  const std::size_t length = tcp_.length_of_block(backlog_);
  const bool is_question = due_ && length == backlog_.size();
  const std::string_view block = std::string_view(backlog_).substr(0, length);
  note_place_of(block);
  if (is_question) connection_.discard_input();
  connection_.write(block);
  backlog_.erase(0, connection_.stage() == Stage::open ? length : backlog_.size());
  last_block_at_ = now;
  processor_when_late_.reset();
  if (due_ && backlog_.empty()) asked_at_ = std::chrono::steady_clock::now();
  return true;
}

void TcpSeat::time_move(Moment now, bool has_answer) {
  if (std::exchange(is_timed_, true)) {
    const Interval interval = referee_.read(now - std::exchange(read_at_, now));
    // A bot that has written may have been waiting for the referee.
    clock_.read(interval.stalled ? nanoseconds() : interval.length,
                has_answer && !interval.stalled ? std::min(interval.lateness, interval.length) : nanoseconds());
    if (has_answer) clock_.settle();
    return;
  }
  const nanoseconds before = clock_.processor();
  clock_.read({}, {});
  const nanoseconds already = std::min<nanoseconds>(clock_.processor() - before, now - *asked_at_);
  before_move_ = clock_.processor() - already;
  clock_.ask_afresh(already);
  referee_.restart();
  read_at_ = now;
}

void TcpSeat::end_move(Moment now) {
  in_moves_ += is_timed_ ? clock_.processor() - before_move_ : now - *asked_at_;
  if (is_timed_) clock_.answered();
  if (!is_timed_) slowest_quick_ = std::max<nanoseconds>(slowest_quick_, now - *asked_at_);
  due_ = is_timed_ = false;
  asked_at_.reset();
  has_answered_ = true;
}

void TcpSeat::decide(games::State& state, Moment now) {
  if (!asked_at_) return;
  const std::optional<std::string> answer = connection_.read();
  if (!has_answered_ || now - *asked_at_ > kQuickMove) time_move(now, answer.has_value());
  const bool is_late = is_timed_ && clock_.out_of_time();
  if (answer && !is_late) {
    if (auto violation = state.answer(setup_.seat, *answer)) return declare_fault(state, std::move(*violation));
    return end_move(now);
  }
  if (auto violation = why_no_answer(now))
    state.excuse(setup_.seat) ? end_move(now) : declare_fault(state, std::move(*violation));
}

std::optional<games::RuleViolation> TcpSeat::why_no_answer(Moment now) {
  if (setup_.launch.too_large) return ending_fault({sandbox::StopCause::Cause::memory}, setup_.launch, "");
  if (const auto& ending = process_.tree().ending()) {
    connection_.close();
    process_.read_remaining();
    return ending_fault(*ending, setup_.launch, process_.standard_error().text());
  }
  if (connection_.stage() == Stage::closed) {
    if (!closed_at_) closed_at_ = now;
    if (now - *closed_at_ < kTimeToEnd) return std::nullopt;
    return games::RuleViolation{FaultKind::exit, {"tcp.closed"}};
  }
  const bool has_wrong_address = setup_.silence == SilencePolicy::until_stuck &&
                                 connection_.stage() == Stage::awaited && !connection_.rejected_peer().empty() &&
                                 now - *asked_at_ > kTrialWaitAfterRejection;
  return has_wrong_address || (is_timed_ && clock_.out_of_time()) ? std::optional(silence_fault()) : std::nullopt;
}

games::RuleViolation TcpSeat::silence_fault() {
  using Wait = sandbox::Meter::Wait;
  // A bot in another call, or in poll(), is most likely reading its socket, and then owes a reply like any other.
  const std::optional<Wait> wait = has_answered_ ? process_.tree().meter().waits_for() : std::nullopt;
  if (wait == Wait::timer || wait == Wait::signal) return waiting_fault(*wait, setup_.time_control);
  if (has_answered_) return {FaultKind::timeout, {"tcp.no_reply", {{"limit", setup_.time_control.time.count()}}}};
  const games::TcpTransport::Client& client = tcp_.clients[index_of(setup_.seat)];
  const char* code = connection_.stage() == Stage::open    ? "tcp.not_registered"
                     : connection_.rejected_peer().empty() ? "tcp.never_connected"
                                                           : "tcp.wrong_address";
  return {FaultKind::timeout,
          {code,
           {{"limit", setup_.time_control.first.count()},
            {"port", tcp_.port},
            {"from", connection_.rejected_peer()},
            {"own", fmt::format("{}:{}", client.host, client.port)}}}};
}

void TcpSeat::declare_fault(games::State& state, games::RuleViolation violation) {
  fault_ = Fault{violation.kind, state.deal(), std::move(violation.message)};
  state.forfeit(setup_.seat);
  due_ = false;
  asked_at_.reset();
  backlog_.clear();
  kill();
}

void TcpSeat::check_resources() {
  if (fault_ || process_.tree().ending()) return;
  if (!asked_at_) {
    clock_.read({}, {});
    has_spent_allowance_ = has_spent_allowance_ || clock_.processor() - in_moves_ >= setup_.time_control.ponder;
  }
  if (std::exchange(memory_read_at_, clock_.processor()) != clock_.processor()) process_.tree().check_memory();
}

void TcpSeat::listen() {
  if (fault_) return;
  process_.listen(false);
  if (asked_at_) connection_.listen();
}

void TcpSeat::kill() {
  process_.kill();
  connection_.close();
}

SeatResult TcpSeat::seat_result() {
  process_.tree().await_death();
  process_.read_remaining();
  ResourceUse resource_use = clock_.resource_use();
  resource_use.slowest =
      std::max(resource_use.slowest, std::chrono::duration_cast<std::chrono::microseconds>(slowest_quick_));
  resource_use.memory_kib = process_.tree().peak_memory_kib();
  return {resource_use,
          fault_,
          process_.standard_error().text(),
          setup_.time_control.time,
          std::move(transcript_),
          process_.take_passages(setup_.seat)};
}

}  // namespace liga::referee
