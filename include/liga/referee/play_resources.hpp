#pragma once

#include "liga/games/catalogue.hpp"
#include "liga/referee/program_cache.hpp"

namespace liga::referee {

// Holds what this machine needs to play fixtures. It borrows the games and the programs, which must outlive it and all
// its copies. Any thread may use it.
struct PlayResources {
  const games::Catalogue& games;
  const ProgramCache& programs;
  sandbox::Protection protection = sandbox::Protection::on;
};

}  // namespace liga::referee
