#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>

#include "liga/model/fixture_player.hpp"
#include "liga/referee/play_resources.hpp"
#include "liga/referee/referee.hpp"

namespace liga::referee {

// Returns how many cores this process may use.
std::size_t usable_cores();

// Plays fixtures on this machine. Each slot is a thread with a Referee, and is started when it is first needed. The
// owner drives it from one thread. A failed fixture comes back as a VoidReason, and start() may throw HostError.
class Slots final : public FixturePlayer {
 public:
  // A slot calls `on_result` on its own thread whenever it has a result for collect().
  Slots(PlayResources resources, std::size_t count, std::function<void()> on_result = {});
  ~Slots() override;

  [[nodiscard]] std::size_t slots() const override { return count_; }
  void start(Fixture fixture) override;
  std::vector<EndedFixture> collect(std::chrono::milliseconds patience) override;

 private:
  void add_slot();
  void work(Referee& referee);

  PlayResources resources_;
  std::size_t count_;
  std::function<void()> on_result_;
  std::size_t unfinished_ = 0;
  std::vector<std::unique_ptr<Referee>> referees_;
  std::vector<std::thread> threads_;

  std::mutex mutex_;
  std::condition_variable work_ready_;
  std::condition_variable result_ready_;
  std::deque<Fixture> waiting_;
  std::vector<EndedFixture> played_;
  bool closing_ = false;
};

}  // namespace liga::referee
