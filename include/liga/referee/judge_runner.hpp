#pragma once

#include <set>

#include "liga/games/judge_program.hpp"
#include "liga/games/judged/definition.hpp"
#include "liga/referee/program_cache.hpp"
#include "liga/sandbox/sandbox.hpp"

namespace liga::referee {

// Says how to start the judges of games, and puts them in the program cache when they are missing from it. It borrows
// the cache. One thread uses it.
class JudgeLaunches {
 public:
  explicit JudgeLaunches(const ProgramCache& programs) : programs_(programs) {}

  // Throws HostError, also if the game's judge has not been built.
  Launch launch_of(const games::judged::GameDefinition& game);

 private:
  const ProgramCache& programs_;
  std::set<Bytes32> checked_;  // the judges whose cached files have been compared with their digests
};

// Runs judges with no bots beside them, as verifying a match does. It borrows the cache, and one thread uses it.
class JudgeRunner {
 public:
  JudgeRunner(const ProgramCache& programs, sandbox::Protection protection)
      : launches_(programs), sandbox_(protection) {}

  // The function, and each judge that it starts, borrows this object.
  games::judged::StartJudge launcher();

 private:
  JudgeLaunches launches_;
  sandbox::Sandbox sandbox_;
};

}  // namespace liga::referee
