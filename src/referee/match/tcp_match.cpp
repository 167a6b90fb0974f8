#include "match/tcp_match.hpp"

#include <sched.h>

#include <algorithm>
#include <deque>
#include <map>

#include "match/exit_grace.hpp"
#include "match/tcp_seat.hpp"

namespace liga::referee {
namespace {

using std::chrono::milliseconds;
using Steady = std::chrono::steady_clock;

// Nothing wakes the referee when a bot reads, so it gives up the core and looks again, and only then waits in the loop.
constexpr int kYieldsBeforeWaiting = 2;
constexpr milliseconds kShortWait{1};
constexpr milliseconds kBetweenChecks{40};
constexpr milliseconds kWaitAfterGameOver{20};

class TcpMatch {
 public:
  TcpMatch(SlotContext& slot, const games::TcpTransport& tcp, games::State& state, const std::vector<SeatSetup>& setups)
      : slot_(slot), state_(state) {
    for (const SeatSetup& setup : setups) seats_.emplace_back(slot, tcp, setup);
    for (TcpSeat& seat : seats_) seat.process().tree().await_start();
  }

  std::vector<SeatResult> run() {
    while (!state_.over()) {
      tell(state_.due());
      step_while([](TcpSeat& seat) { return seat.blocks_turn(); });
      slot_.has_person ? advance_with_bots_stopped() : state_.advance();
    }
    tell({});
    for (TcpSeat& seat : seats_) seat.finish_sending();
    step_while([](TcpSeat& seat) { return seat.has_block_to_send(); });
    for (TcpSeat& seat : seats_) seat.check_resources();
    await_exits();

    for (TcpSeat& seat : seats_) seat.kill();
    std::vector<SeatResult> seat_results;
    for (TcpSeat& seat : seats_) seat_results.push_back(seat.seat_result());
    return seat_results;
  }

 private:
  void tell(games::Seats due) {
    const Steady::time_point now = Steady::now();
    for (TcpSeat& seat : seats_) seat.tell(state_, due[index_of(seat.seat())], now);
  }

  void await_exits() {
    const Steady::time_point end = Steady::now() + kWaitAfterGameOver;
    std::map<const TcpSeat*, ExitGrace> graces;
    for (TcpSeat& seat : seats_) graces.emplace(&seat, ExitGrace(seat.process()));
    step_while([&](TcpSeat& seat) {
      return !seat.process().tree().ending() && (Steady::now() < end || graces.at(&seat).continues());
    });
  }

  void advance_with_bots_stopped() {
    for (TcpSeat& seat : seats_) seat.stop();
    state_.advance();
    for (TcpSeat& seat : seats_) seat.resume(Steady::now());
  }

  void step_while(const auto& holds) {
    for (int idle_passes = 0; std::ranges::any_of(seats_, holds);) {
      bool delivered = false;
      const Steady::time_point before = Steady::now();
      for (TcpSeat& seat : seats_) delivered = seat.deliver(before) || delivered;
      idle_passes = delivered ? 0 : idle_passes + 1;
      idle_passes < kYieldsBeforeWaiting ? void(::sched_yield()) : wait();

      const Steady::time_point now = Steady::now();
      for (TcpSeat& seat : seats_) seat.decide(state_, now);
      if (now - checked_at_ > kBetweenChecks) check_resources();
    }
  }

  void wait() {
    for (TcpSeat& seat : seats_) seat.listen();
    const bool soon = std::ranges::any_of(seats_, [](const TcpSeat& seat) { return seat.needs_polling(); });
    soon ? slot_.loop.wait_at_most(kShortWait) : slot_.loop.wait();
    handle_events();
  }

  void handle_events() {
    slot_.throw_if_stopped();
    slot_.loop.poll();
    for (TcpSeat& seat : seats_) seat.process().handle_events();
  }

  void check_resources() {
    for (TcpSeat& seat : seats_) seat.listen();
    handle_events();
    for (TcpSeat& seat : seats_) seat.check_resources();
    checked_at_ = Steady::now();
  }

  SlotContext& slot_;
  games::State& state_;
  std::deque<TcpSeat> seats_;
  Steady::time_point checked_at_ = Steady::now();
};

}  // namespace

std::vector<SeatResult> play_over_tcp(SlotContext& slot, const games::TcpTransport& tcp, games::State& state,
                                      const std::vector<SeatSetup>& setups) {
  return TcpMatch(slot, tcp, state, setups).run();
}

}  // namespace liga::referee
