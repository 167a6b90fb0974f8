#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "liga/games/game.hpp"
#include "liga/games/judge_program.hpp"

namespace liga::admission {

// A match that a judge is led through with no bots, by replies that are given beforehand.
struct Script {
  Settings rules;
  SecretKey key;
  std::vector<std::vector<std::string>> replies;  // each entrant's, in order
  std::string first_leg{};                        // the stored form of the match that the replies come from
};

// A change to a script. From one reply of one entrant on, the match may go where the script does not.
struct Deviation {
  std::size_t entrant = 0;
  std::size_t reply = 0;
  // The entrant answers with this text. If there is none, it runs out of time.
  std::optional<std::string> text{};
  bool is_for_all = false;  // if set, every seat that is asked from then on does the same
};

// Returns `text` as a whole reply of this shape, with as little added as the shape needs.
std::string in_shape(const std::string& text, const games::ReplyShape& shape);

// Plays the script until the match is over or `goes_on`, which is given the turns since the deviation, returns false. A
// seat whose replies have run out or do not fit answers with nonsense. Returns the transcript, or throws JudgeError.
std::string play_script(const games::Game& game, const Script& script, const std::optional<Deviation>& deviation,
                        const games::judged::StartJudge& start_judge, const std::function<bool(int)>& goes_on);

}  // namespace liga::admission
