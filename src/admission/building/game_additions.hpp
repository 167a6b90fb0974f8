#pragma once

#include "liga/games/build_addition.hpp"
#include "reading/sources.hpp"

namespace liga::admission {

// Adds to the sources what the game gives to programs like them. Throws Refused if the host lacks a library for that.
void apply_additions(const std::vector<games::BuildAddition>& additions, Sources& sources);

}  // namespace liga::admission
