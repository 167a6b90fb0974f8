#pragma once

#include <optional>
#include <vector>

#include "liga/admission/builder.hpp"
#include "liga/model/verdict.hpp"
#include "liga/referee/referee.hpp"

namespace liga::admission {

// Returns the settings that admission has besides those of the game and the limits.
const std::vector<Setting>& setting_definitions();

// Holds the result of admitting one upload. It is a plain value.
struct Admission {
  Verdict verdict;
  std::optional<Digest> program;  // the program's digest in the cache, if it was admitted
  std::optional<Digest> likeness;
};

// Decides whether an upload is admitted: it reads and builds the upload, scans its source and plays the game's trials.
// One thread uses it. A refusal is a result. It throws HostError if the host fails, JudgeError if the game's judge
// does, and Interrupted after a signal.
class Admitter {
 public:
  // Borrows `programs`, which must outlive the admitter.
  Admitter(const referee::ProgramCache& programs, sandbox::Protection protection);

  // Any setting that `settings` lacks takes its default.
  Admission admit(const Upload& upload, const games::Game& game, const Settings& settings);

 private:
  Admission try_out(Builder& builder, const Upload& upload, const BuildResult& built, const games::Game& game,
                    const Settings& settings);

  const referee::ProgramCache& programs_;
  referee::Referee referee_;
  sandbox::Protection protection_;
};

}  // namespace liga::admission
