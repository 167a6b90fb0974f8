#pragma once

#include <optional>
#include <string>
#include <vector>

#include "liga/admission/upload.hpp"
#include "liga/core/message.hpp"
#include "liga/referee/program_cache.hpp"
#include "liga/sandbox/sandbox.hpp"

namespace liga::admission {

// What reading and building make of an upload.
struct Built {
  std::optional<Digest> program;  // in the cache; empty if it was refused
  std::string language;           // its title
  std::vector<Message> refusal;
  std::vector<Message> warnings;   // the compiler's
  std::vector<Message> content;    // places where it opens files or sockets, starts programs or uses assembly
  std::optional<Digest> likeness;  // equal for sources that differ only in comments, spacing and names
};

// Turns uploads into programs, compiling in the sandbox and caching by content, toolchain and flags. One thread uses
// it. What is wrong with an upload is in the result; it throws HostError, or Interrupted.
class Builder {
 public:
  // Borrows `programs` and `game`.
  Builder(const referee::ProgramCache& programs, sandbox::Protection protection, const games::Game& game);

  Built build(const Upload& upload);

  // Plays `input` to a build with sanitizers, off the clock, and says where and why it crashes, or that it does not.
  // Nothing for a language that has no such build.
  std::vector<Message> explain_crash(const Upload& upload, const std::string& input, const Limits& limits);

 private:
  Built build_plainly(const Upload& upload);
  Built build_package(const Upload& upload, const games::Packaging& packaging);

  const referee::ProgramCache& programs_;
  const games::Game& game_;
  sandbox::Sandbox sandbox_;
};

// The same for several at once, on every core. The results are in the uploads' order.
std::vector<Built> build_all(const referee::ProgramCache& programs, sandbox::Protection protection,
                             const games::Game& game, const std::vector<Upload>& uploads);

// Built::likeness alone, which needs no compiler. Only an archive starts a sandbox.
std::optional<Digest> likeness_of(const Upload& upload);

}  // namespace liga::admission
