#include "liga/referee/judge_runner.hpp"

#include "liga/core/signals.hpp"
#include "match/judge_process.hpp"

namespace liga::referee {
namespace {

constexpr Limits kJudgeLimits{.memory_mib = 1024, .threads = 32, .scratch_mib = 64};

}  // namespace

Launch JudgeLaunches::launch_of(const games::judged::GameDefinition& game) {
  if (!game.judge) throw HostError("the judge of " + game.manifest.name + " has not been built");
  const auto& [program, digest] = *game.judge;
  if (!checked_.contains(digest.bytes) || !programs_.touch(digest)) checked_.insert(programs_.put(program).bytes);
  return programs_.launch(digest, kJudgeLimits);
}

games::judged::StartJudge JudgeRunner::launcher() {
  return [this](const games::judged::GameDefinition& game) {
    return std::make_unique<JudgeProcess>(sandbox_, launches_.launch_of(game),
                                          JudgeProcess::Callbacks{throw_if_interrupted});
  };
}

}  // namespace liga::referee
