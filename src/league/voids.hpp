#pragma once

#include <chrono>

#include "liga/core/error.hpp"

namespace liga::league {

// A fixture that is void this many times is given up.
constexpr int kMostVoids = 3;

// How long to leave the host to recover after a fixture's first or second void.
constexpr std::chrono::milliseconds rest_after(int voids) { return std::chrono::milliseconds(voids == 1 ? 100 : 1000); }

// Whether a failure will go on until someone acts, so that it says nothing of the fixture or submission in hand.
inline bool is_lasting(const HostError& error) { return dynamic_cast<const HostRefusal*>(&error) != nullptr; }

}  // namespace liga::league
