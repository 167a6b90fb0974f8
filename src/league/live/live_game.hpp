#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "liga/admission/reading/upload.hpp"
#include "liga/league/live/live_game_view.hpp"
#include "liga/model/fixture.hpp"
#include "liga/referee/person.hpp"
#include "liga/referee/program_cache.hpp"

namespace liga::league {

// One person's game, which the usual referee plays on a thread of its own. Any thread may call it.
class LiveGame final : private referee::Person {
 public:
  using Steady = std::chrono::steady_clock;

  struct Plan {
    const games::Game& game;
    LiveGameRequest request;
    Fixture fixture;  // all but its bots
    games::HumanMode human_mode;
    std::variant<admission::Upload, Program> opponent;
    sandbox::Protection protection = sandbox::Protection::on;
    std::chrono::seconds longest_idle{};
    std::string owner{};
  };

  explicit LiveGame(Plan plan) : plan_(std::move(plan)), snapshot_{plan_.request} {}
  ~LiveGame() override;

  [[nodiscard]] const std::string& owner() const { return plan_.owner; }
  LiveGameView view_for(Locale locale);
  void play(std::int64_t turn, const std::string& line);
  void leave();

  // Returns whether the game's thread has nothing more to do.
  bool is_done();
  // Returns the time since the person last moved.
  Steady::duration idle_for();

 private:
  void run();
  std::vector<Message> play_match();
  void answer(games::State& state, games::Seat seat) override;
  void watch(const games::State& state, After after) override;
  void show(const games::State& state, games::Seat seat, bool awaits);

  const Plan plan_;
  std::vector<std::string> names_;  // by seat

  std::mutex mutex_;
  std::condition_variable changed_;
  LiveGameView snapshot_;
  std::array<std::shared_ptr<const Json>, kLocales.size()> views_;
  std::vector<Message> ending_;
  std::optional<std::string> offered_;
  std::optional<Message> refusal_;
  Steady::time_point moved_at_ = Steady::now();
  bool is_leaving_ = false;
  std::thread thread_{[this] { run(); }};
};

}  // namespace liga::league
