#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "liga/model/fixture.hpp"
#include "liga/referee/referee.hpp"

namespace liga::admission {

// Says why a candidate failed its trial in a game with a judge. It is a plain value.
struct FailedTrial {
  std::vector<Message> reasons;
  referee::TrialResult result;
};

// Plays `candidate` in the first seat and in the second, against `opponent` or else against itself. `fixture` has all
// but the bots. `note_match` is given each match with each place that the candidate had in it. Throws JudgeError, and
// whatever playing throws.
std::optional<FailedTrial> run_judged_trial(referee::Referee& referee, const games::Game& game, Fixture fixture,
                                            const Digest& candidate, const games::BotMode& mode,
                                            const std::optional<Bot>& opponent,
                                            const std::function<void(const Match&, std::size_t)>& note_match);

// A foreign judge only scores an illegal move, so the author is told how long a trial lasted and how it ended.
Message how_it_ended(const games::Game& game, const Match& match);

}  // namespace liga::admission
