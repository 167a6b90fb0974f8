#pragma once

#include <optional>
#include <string>
#include <vector>

#include "liga/admission/reading/upload.hpp"
#include "liga/core/message.hpp"
#include "liga/referee/program_cache.hpp"
#include "liga/sandbox/sandbox.hpp"

namespace liga::admission {

// Holds the result of reading and building an upload. It is a plain value.
struct BuildResult {
  std::optional<Digest> program;  // the digest in the cache; empty if the upload was refused
  std::string language;           // the language's title
  std::vector<Message> refusal;
  std::vector<Message> warnings;            // the compiler's warnings
  std::vector<Message> content_findings;    // uses of files, sockets, other programs or assembly
  std::optional<Digest> likeness;           // equal for sources that differ only in comments, spacing and names
  std::vector<Message> contents{};          // which file starts it, and what was left out
  std::vector<std::string> source_names{};  // the names of its source files, without their folders
  bool is_the_hosts_doing = false;          // if set, the host's set-up stopped the build, and `refusal` says how
};

// Turns uploads into programs. It compiles in the sandbox, and caches builds by content, toolchain and flags. One
// thread uses it. What is wrong with an upload is in the result. It throws HostError if the host fails, or Interrupted.
class Builder {
 public:
  // Borrows `programs` and `game`, which must outlive the builder.
  Builder(const referee::ProgramCache& programs, sandbox::Protection protection, const games::Game& game);

  // For a game with restarts this also plays the bot's first turn under `settings`, so it may throw JudgeError.
  BuildResult build(const Upload& upload, const Settings& settings = {});
  BuildResult build_judge(const Upload& upload) { return build_from_sources(upload); }

  // Feeds `input` to a build with sanitizers, off the clock, and says where and why it crashes, or that it does not.
  // Returns nothing for a language that has no such build.
  std::vector<Message> explain_crash(const Upload& upload, const std::string& input, const Limits& limits,
                                     std::int64_t seed);

 private:
  BuildResult build_from_sources(const Upload& upload);
  BuildResult build_package(const Upload& upload, const games::Packaging& packaging);

  const referee::ProgramCache& programs_;
  const games::Game& game_;
  sandbox::Sandbox sandbox_;
};

// Builds several uploads at once, on every core. The results are in the order of the uploads.
std::vector<BuildResult> build_all(const referee::ProgramCache& programs, sandbox::Protection protection,
                                   const games::Game& game, const std::vector<Upload>& uploads,
                                   const Settings& settings = {});

// Computes BuildResult::likeness without compiling. A sandbox is started only to unpack an archive.
std::optional<Digest> likeness_of(const Upload& upload);

}  // namespace liga::admission
