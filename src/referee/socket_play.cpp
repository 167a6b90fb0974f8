#include "socket_play.hpp"

#include <sched.h>

#include <algorithm>
#include <deque>
#include <map>

#include "last_words.hpp"
#include "socket_player.hpp"

namespace liga::referee {
namespace {

using std::chrono::milliseconds;
using Steady = std::chrono::steady_clock;

// Nothing wakes the referee when a bot reads, so it gives up the core and looks again, and only then waits in the loop.
constexpr int kYieldsBeforeWaiting = 2;
constexpr milliseconds kShortWait{1};
constexpr milliseconds kBetweenAudits{40};
constexpr milliseconds kWaitAfterGameOver{20};

class SocketPlay {
 public:
  SocketPlay(SlotContext& slot, const games::Tcp& tcp, games::State& state, const std::vector<Setup>& setups)
      : slot_(slot), state_(state) {
    for (const Setup& setup : setups) players_.emplace_back(slot, tcp, setup);
    for (SocketPlayer& player : players_) player.process().tree().await_start();
  }

  std::vector<SeatResult> run() {
    while (!state_.over()) {
      tell(state_.due());
      step_while([](SocketPlayer& player) { return player.holds_up(); });
      slot_.has_person ? advance_at_leisure() : state_.advance();
    }
    tell({});
    for (SocketPlayer& player : players_) player.wind_up();
    step_while([](SocketPlayer& player) { return player.is_pacing(); });
    for (SocketPlayer& player : players_) player.audit();
    hear_last_words();

    for (SocketPlayer& player : players_) player.dismiss();
    std::vector<SeatResult> seat_results;
    for (SocketPlayer& player : players_) seat_results.push_back(player.seat_result());
    return seat_results;
  }

 private:
  void tell(games::Seats due) {
    const Steady::time_point now = Steady::now();
    for (SocketPlayer& player : players_) player.tell(state_, due[index_of(player.seat())], now);
  }

  void hear_last_words() {
    const Steady::time_point end = Steady::now() + kWaitAfterGameOver;
    std::map<const SocketPlayer*, LastWords> last_words;
    for (SocketPlayer& player : players_) last_words.emplace(&player, LastWords(player.process()));
    step_while([&](SocketPlayer& player) {
      return !player.process().tree().ending() && (Steady::now() < end || last_words.at(&player).awaited());
    });
  }

  void advance_at_leisure() {
    for (SocketPlayer& player : players_) player.stop();
    state_.advance();
    for (SocketPlayer& player : players_) player.go_on(Steady::now());
  }

  void step_while(const auto& holds) {
    for (int fruitless = 0; std::ranges::any_of(players_, holds);) {
      bool delivered = false;
      const Steady::time_point before = Steady::now();
      for (SocketPlayer& player : players_) delivered = player.deliver(before) || delivered;
      fruitless = delivered ? 0 : fruitless + 1;
      fruitless < kYieldsBeforeWaiting ? void(::sched_yield()) : wait();

      const Steady::time_point now = Steady::now();
      for (SocketPlayer& player : players_) player.decide(state_, now);
      if (now - audited_at_ > kBetweenAudits) audit();
    }
  }

  void wait() {
    for (SocketPlayer& player : players_) player.listen();
    const bool soon = std::ranges::any_of(players_, [](const SocketPlayer& player) { return player.wants_look(); });
    soon ? slot_.loop.wait_at_most(kShortWait) : slot_.loop.wait();
    pump();
  }

  void pump() {
    slot_.check_wanted();
    slot_.loop.catch_up();
    for (SocketPlayer& player : players_) player.process().pump();
  }

  void audit() {
    for (SocketPlayer& player : players_) player.listen();
    pump();
    for (SocketPlayer& player : players_) player.audit();
    audited_at_ = Steady::now();
  }

  SlotContext& slot_;
  games::State& state_;
  std::deque<SocketPlayer> players_;
  Steady::time_point audited_at_ = Steady::now();
};

}  // namespace

std::vector<SeatResult> play_over_tcp(SlotContext& slot, const games::Tcp& tcp, games::State& state,
                                      const std::vector<Setup>& setups) {
  return SocketPlay(slot, tcp, state, setups).run();
}

}  // namespace liga::referee
