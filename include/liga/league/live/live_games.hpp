#pragma once

#include <deque>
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

  // Starts a game, ends the owner's previous one, and returns the new game's id. Throws UsageError, Forbidden, or
  // QuotaExceeded if there is no room.
  std::string start(Database& database, const std::optional<Account>& account, const std::string& owner,
                    const LiveGameRequest& request);
  std::optional<LiveGameView> view_for(const std::string& owner, Locale locale);
  // Says what became of a game that is not the owner's present one.
  Message why_ended(const std::string& owner, const std::string& id);
  // Makes a move, or throws Refusal if it is illegal or late. `id` and `turn` come from the view that the person saw.
  void play(const std::string& owner, const std::string& id, std::int64_t turn, const std::string& line);
  // Gives one owner's game to another. If both have one, a finished game gives way, and otherwise that of `to`.
  void hand_over(const std::string& from, const std::string& to);

 private:
  using Games = std::map<std::string, std::shared_ptr<LiveGame>>;

  // A game that has been taken from its owner.
  struct EndedGame {
    std::string owner;
    std::string id;
    Message reason;
    std::shared_ptr<LiveGame> game;  // until its thread ends
  };

  std::shared_ptr<LiveGame> find(const std::string& owner);
  void make_room();
  Games::iterator end_game(Games::iterator entry, Message reason);

  sandbox::Protection protection_;
  std::size_t most_;
  std::chrono::seconds longest_idle_;
  // Every game's id begins with this, so a game that a restart ended is known by its id alone.
  const std::string run_ = SecretKey::random().hex().substr(0, 8);
  std::mutex mutex_;
  Games games_;
  std::deque<EndedGame> ended_games_;  // the latest ones, oldest first
};

}  // namespace liga::league
