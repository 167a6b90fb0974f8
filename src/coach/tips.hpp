#pragma once

#include <vector>

#include "liga/coach/coach.hpp"

namespace liga::coach {

// A costly habit that has no tip yet. Its `better` is master's amount.
struct Diagnosis {
  Leak leak;
  Choice usual;  // the bot's median bid and median limit with these hands
};

// How a bot would play after doing what each leak's tip says.
Strategy with_tips(Strategy strategy, Depth depth, const std::vector<Leak>& leaks);

// Gives the leaks that have a tip worth typing in, the dearest first. The diagnoses must come in that order too.
//
// A kind of hand gets at most one tip for every time and one for now and then, so that no two contradict each other.
// Master's amounts are sound only beside the rest of its play, so each is moved for as long as that makes the bot with
// all the tips harder to beat. A tip that then adds little to the others is dropped.
std::vector<Leak> make_tips(const Strategy& strategy, Depth depth, const std::vector<Diagnosis>& diagnoses);

}  // namespace liga::coach
