#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <vector>

#include "liga/games/game.hpp"
#include "liga/model/json.hpp"

namespace liga::league {

// A game that a person asks for.
struct LiveGameRequest {
  std::string game;
  std::string human_mode;
  std::string name;
  std::string opponent;              // house:NAME, or an entrant
  std::int64_t deals = 0;            // 0 for the mode's usual number
  std::chrono::milliseconds pace{};  // the pause between bots' moves
};

// A snapshot of a game, as its player sees it.
struct LiveGameView {
  std::string id;                     // no other game has it, in this run of the daemon or another
  const games::Game* game = nullptr;  // the version that is being played
  LiveGameRequest request;
  Settings settings;
  std::int64_t turn = 0;  // rises with each change
  bool awaits = false;    // the game is waiting for the person's move
  bool is_over = false;
  std::shared_ptr<const Json> view;   // null until the cards are dealt
  std::string verdict{};              // once the game is over: who won, or why it was ended
  std::string measure{};              // the unit of the scores, as in TableShape
  std::vector<std::string> scores{};  // one for each side, if the game was played to its end
  std::vector<std::string> faults{};
};

}  // namespace liga::league
