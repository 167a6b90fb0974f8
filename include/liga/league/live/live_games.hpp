#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <variant>

#include "liga/admission/reading/upload.hpp"
#include "liga/league/leagues/permissions.hpp"
#include "liga/referee/program_cache.hpp"

namespace liga::league {

// A game that a person asks for.
struct LiveGameRequest {
  std::string game;
  std::string human_mode;
  std::string name;
  std::string opponent;              // house:NAME, or an entrant
  std::int64_t deals = 0;            // 0 for the sitting's own
  std::chrono::milliseconds pace{};  // between bots' moves
};

// The entrants whose current programs an account may play in a game, as LEAGUE/NAME.
std::vector<std::string> playable_entrants(Database& database, const std::optional<Account>& account,
                                           const games::Game& game);

// What a person is shown.
struct LiveGameView {
  LiveGameRequest request;
  std::int64_t turn = 0;  // rises with each change
  bool awaits = false;    // their move
  bool is_over = false;
  std::shared_ptr<const Json> view;  // null until the cards are dealt
  std::vector<std::string> ending;   // sentences
};

class LiveGame;

// People's games against bots. Each has a thread of its own, which sleeps while the person thinks, and a fresh key.
// They are kept in memory only, one for each owner. Any thread may call this.
class LiveGames {
 public:
  LiveGames(sandbox::Protection protection, std::size_t most, std::chrono::seconds longest_idle);
  LiveGames(const LiveGames&) = delete;
  LiveGames& operator=(const LiveGames&) = delete;
  ~LiveGames();

  // Ends the owner's last. Throws UsageError, Forbidden, or TooMany if there is no room.
  void start(Database& database, const std::optional<Account>& account, const std::string& owner,
             const LiveGameRequest& request);
  std::optional<LiveGameView> sight(const std::string& owner, Locale locale);
  // `turn` is the one that the person saw. Throws Refusal unless the move is made.
  void play(const std::string& owner, std::int64_t turn, const std::string& line);

 private:
  std::shared_ptr<LiveGame> find(const std::string& owner);
  void make_room();

  sandbox::Protection protection_;
  std::size_t most_;
  std::chrono::seconds longest_idle_;
  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<LiveGame>> games_;
  std::vector<std::shared_ptr<LiveGame>> leaving_;  // until their threads end
};

}  // namespace liga::league
