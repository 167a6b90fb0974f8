#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "liga/admission/reading/upload.hpp"
#include "liga/games/catalogue.hpp"
#include "liga/league/live/live_game_view.hpp"
#include "liga/model/fixture.hpp"
#include "liga/referee/human_player.hpp"
#include "liga/referee/program_cache.hpp"

namespace liga::league {

// One person's game, which the usual referee plays on a thread of its own. Any thread may call it.
class LiveGame final : private referee::HumanPlayer {
 public:
  using Steady = std::chrono::steady_clock;

  struct Plan {
    const games::Catalogue& games;
    const games::Game& game;  // its judge need not have been built
    LiveGameRequest request;
    Fixture fixture;  // all but its bots
    games::HumanMode human_mode;
    std::variant<std::monostate, admission::Upload, Program> opponent;  // none in a game that is played alone
    sandbox::Protection protection = sandbox::Protection::on;
    std::chrono::seconds longest_idle{};
    std::string id{};
    Settings settings{};  // the game's own and its limits
  };

  explicit LiveGame(Plan plan)
      : plan_(std::move(plan)), snapshot_{plan_.id, &plan_.game, plan_.request, plan_.settings} {}
  ~LiveGame() override;

  [[nodiscard]] const std::string& id() const { return plan_.id; }
  LiveGameView view_for(Locale locale);
  void play(std::int64_t turn, const std::string& line);
  void leave();

  // Returns whether the game's thread has nothing more to do.
  bool is_done();
  // Returns who won a game that is done, or why it was ended.
  Message verdict();
  // Returns the time since the person last moved.
  Steady::duration idle_for();

 private:
  struct Ending {
    Message verdict;
    std::string measure{};
    std::vector<Message> scores{};
    std::vector<Message> faults{};
  };

  void run();
  Ending play_match();
  [[nodiscard]] Ending ending_of(const MatchResult& result, const games::TableShape& table) const;
  void answer(games::State& state, games::Seat seat) override;
  void watch(const games::State& state, After after) override;
  void show(const games::State& state, games::Seat seat, bool awaits);

  const Plan plan_;
  std::vector<std::string> names_;  // by seat

  std::mutex mutex_;
  std::condition_variable changed_;
  LiveGameView snapshot_;
  std::array<std::shared_ptr<const Json>, kLocales.size()> views_;
  Ending ending_;
  std::optional<std::string> offered_;
  std::optional<Message> refusal_;
  Steady::time_point moved_at_ = Steady::now();
  bool is_leaving_ = false;
  std::thread thread_{[this] { run(); }};
};

}  // namespace liga::league
