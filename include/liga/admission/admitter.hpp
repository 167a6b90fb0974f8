#pragma once

#include <optional>
#include <vector>

#include "liga/admission/builder.hpp"
#include "liga/model/verdict.hpp"
#include "liga/referee/referee.hpp"

namespace liga::admission {

// The settings that admission has besides a game's and the limits.
const std::vector<Setting>& setting_definitions();

struct Admission {
  Verdict verdict;
  std::optional<Digest> program;  // in the cache, if it was admitted
  std::optional<Digest> likeness;
};

// Takes an upload to a verdict: read, build, look at the content, play trials. One thread uses it.
// It throws HostError, or Interrupted, where the host and not the upload is to blame.
class Admitter {
 public:
  // Borrows `programs`.
  Admitter(const referee::ProgramCache& programs, sandbox::Protection protection);

  // What `settings` lacks takes its default.
  Admission admit(const Upload& upload, const games::Game& game, const Settings& settings);

 private:
  const referee::ProgramCache& programs_;
  referee::Referee referee_;
  sandbox::Protection protection_;
};

}  // namespace liga::admission
