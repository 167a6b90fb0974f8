#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "liga/league/leagues/permissions.hpp"
#include "liga/league/live/live_game_view.hpp"
#include "liga/referee/program_cache.hpp"

namespace liga::league {

// Returns the entrants whose current programs an account may play against in a game, as LEAGUE/NAME.
std::vector<std::string> playable_entrants(Database& database, const std::optional<Account>& account,
                                           const games::Game& game);

class LiveGame;

// People's games against bots, one for each owner, kept in memory only. Each game has a fresh key and a thread of its
// own, which sleeps while the person thinks. The web server owns this object, and any thread may call it.
class LiveGames {
 public:
  LiveGames(sandbox::Protection protection, std::size_t most, std::chrono::seconds longest_idle)
      : protection_(protection), most_(most), longest_idle_(longest_idle) {}
  ~LiveGames();

  // Starts a game, and ends the owner's previous one. Throws UsageError, Forbidden, or QuotaExceeded if there is no
  // room.
  void start(Database& database, const std::optional<Account>& account, const std::string& owner,
             const LiveGameRequest& request);
  std::optional<LiveGameView> view_for(const std::string& owner, Locale locale);
  // Makes a move, or throws Refusal if it is illegal or late. `turn` comes from the view that the person saw.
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
