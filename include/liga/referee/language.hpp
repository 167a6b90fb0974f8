#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "liga/core/message.hpp"
#include "liga/model/limits.hpp"
#include "liga/sandbox/job.hpp"

namespace liga::referee {

// Holds one entry of config/languages.jsonc, which explains the fields. The entries last as long as the process and
// never change, so any thread may read them.
struct Language {
  using Words = std::vector<std::string>;

  struct BuildAttempt {
    Words flags;
    Words when;
  };
  struct Build {
    Words command;
    std::vector<BuildAttempt> attempts;
    std::string profile;
    bool keeps_sources = false;
    Words precompiled{};
    Words precompile{};
  };
  // The build of a project that has the file of a build tool at its top.
  struct Project {
    std::string file;
    std::vector<fs::path> tools;
    Build build;
  };

  std::string name;
  std::string title;
  Words extensions;
  Words headers;
  Words signs;
  std::string syntax;
  std::string superset_of;
  fs::path prefix;
  std::vector<fs::path> tools;
  std::string package;
  Build build;
  Project project;
  Words debug_build;
  Words starts;
  Words reads_input;
  Words leave_out;
  Words version;
  Words libraries;
  Words missing_library;
  std::optional<Message> note;
  std::map<std::string, Words> content;

  Words run;
  std::map<std::string, Words> also_runs;
  std::string profile;
  std::string profile_with_files;
  std::string profile_with_libraries;
  Words environment;
  std::vector<fs::path> shown;
  std::chrono::milliseconds allowance{};
  std::int64_t extra_memory_mib = 0;
  std::int64_t extra_threads = 0;
  std::int64_t reserve_mib = 0;
  Words out_of_memory;

  // Returns the first of `tools` that this host lacks, or an empty path.
  [[nodiscard]] fs::path missing_tool() const;
  // Returns whether contestants can send source files in this language to this host.
  [[nodiscard]] bool is_offered() const { return !extensions.empty() && missing_tool().empty(); }
  // Returns a sentence that says how to install the missing tool.
  [[nodiscard]] Message remedy() const;
};

// Returns all languages, which are read once. Throws UsageError, naming the place, for a mistake in the file.
const std::vector<Language>& languages();
// Throws HostError if no language of that name is configured any longer.
const Language& language_named(std::string_view name);

}  // namespace liga::referee
