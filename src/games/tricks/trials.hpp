#pragma once

#include "liga/games/game.hpp"
#include "turns/dealer.hpp"

namespace liga::games::tricks {

// Runs admission's trials. The candidate plays each seat of the first entrant in turn, against random moves.
std::vector<Message> run_trials(const DealerFactory& make_dealer, const CandidatePlayer& candidate);

}  // namespace liga::games::tricks
