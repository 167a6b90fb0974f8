#pragma once

#include "reading/sources.hpp"

namespace liga::admission {

// Finds the files that could start the program and, unless Sources::start is set already, the one that does. Tests and
// the other programs of the project move to Sources::unused.
void choose_start(Sources& sources);

// Throws Refused if several files could start the program and none has been chosen.
void refuse_unless_one_start(const Sources& sources);

}  // namespace liga::admission
