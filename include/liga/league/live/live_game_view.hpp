#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <vector>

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
  LiveGameRequest request;
  std::int64_t turn = 0;  // rises with each change
  bool awaits = false;    // the game is waiting for the person's move
  bool is_over = false;
  std::shared_ptr<const Json> view;  // null until the cards are dealt
  std::vector<std::string> ending;   // the sentences that give the result
};

}  // namespace liga::league
