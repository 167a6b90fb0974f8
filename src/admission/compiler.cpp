#include "compiler.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <set>

#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "liga/referee/program_cache.hpp"
#include "recognition.hpp"
#include "refused.hpp"
#include "source_fixups.hpp"

namespace liga::admission {
namespace {

using referee::Language;
using sandbox::Ending;
using sandbox::ToolResult;

constexpr std::chrono::seconds kLongestBuild{30};
constexpr std::uint64_t kBuildMemory = 2048 * kMiB;
constexpr std::size_t kMostDiagnostics = 64 * kKiB;
// The first errors are the ones that matter, and the rest often only follow from them.
constexpr std::size_t kShownLines = 40;
constexpr std::size_t kShownWidth = 300;
constexpr std::size_t kMostHeaderFolders = 50;

// An editor's project would have named these: each folder with a header in it, or below it.
std::set<std::string> header_folders(const Sources& sources) {
  std::set<std::string> folders;
  for (const SourceFile& file : sources.code) {
    if (role_of(file.path, *sources.language) != Role::header) continue;
    for (fs::path folder = fs::path(file.path).parent_path(); !folder.empty() && folders.size() < kMostHeaderFolders;
         folder = folder.parent_path())
      folders.insert("./" + folder.string());
  }
  return folders;
}

std::vector<std::string> command_for(const Language::Build& build, const Language::BuildAttempt& attempt,
                                     const Sources& sources) {
  std::vector<std::string> command;
  for (const std::string& word : build.command) {
    if (word == "{flags}") {
      command.insert(command.end(), attempt.flags.begin(), attempt.flags.end());
    } else if (word == "{header_folders}") {
      for (const std::string& folder : header_folders(sources)) command.insert(command.end(), {"-idirafter", folder});
    } else if (word == "{sources}") {
      // A file's name must not pass for an option, or for a file of options.
      for (const std::string& unit : sources.units)
        command.push_back(unit.starts_with('-') || unit.starts_with('@') ? "./" + unit : unit);
    } else {
      command.push_back(replace_all(word, "{habits}", kFixupFolder));
    }
  }
  return command;
}

[[noreturn]] void refuse_size() {
  throw Refused(Message{"build.too_large", {{"limit", std::int64_t{kLargestUpload / kMiB}}}});
}

// Windows writes a zip's names in one code page and a source's text in another, and says which in neither.
Message explain_missing_header(const Sources& sources) {
  for (const SourceFile& file : sources.code) {
    const std::string name = fs::path(file.path).filename();
    const bool is_ascii = std::ranges::all_of(name, [](unsigned char byte) { return byte < 128; });
    if (!is_ascii && role_of(file.path, *sources.language) == Role::header)
      return {"build.header_name", {{"file", to_utf8(name)}}};
  }
  return {"build.missing_header"};
}

[[noreturn]] void refuse_errors(const std::string& diagnostics, const Sources& sources) {
  std::vector<Message> reasons = {
      {"build.failed", {{"language", sources.language->title}, {"diagnostics", diagnostics}}}};
  if (contains(diagnostics, "undefined reference to `main'")) reasons = {{"start.no_main"}};
  const bool unknown_name = contains(diagnostics, "declared") || contains(diagnostics, "undefined reference") ||
                            contains(diagnostics, "unknown type") || contains(diagnostics, "does not name a type");
  for (const char* header : {"windows.h", "conio.h"}) {
    const auto includes = [&](const SourceFile& file) { return contains(file.content, header); };
    if (unknown_name && std::ranges::any_of(sources.code, includes))
      reasons.push_back({"build.windows_header", {{"header", header}}});
  }
  if (contains(diagnostics, ": No such file or directory")) reasons.push_back(explain_missing_header(sources));
  throw Refused(std::move(reasons));
}

std::string under_own_names(std::string text, const Sources& sources) {
  for (const auto& [path, own_name] : sources.own_names) text = replace_all(text, path + ":", own_name + ":");
  return text;
}

}  // namespace

void expect_tools(const Language& language) {
  if (!language.missing_tool().empty())
    throw Refused(Message{"build.no_toolchain", {{"language", language.title}, {"remedy", language.remedy()}}});
}

std::string stamp_of(const fs::path& tool) {
  struct stat status {};
  ::stat(tool.c_str(), &status);
  return fmt::format("{} {} {}", tool.native(), status.st_size, status.st_mtime);
}

sandbox::Job job_for_tools(const Language& language, const std::string& profile, const fs::path& folder) {
  sandbox::Job job{.profile = profile,
                   .environment = language.environment,
                   .files = folder,
                   .shown = language.shown,
                   .bounds = {kBuildMemory, language.reserve_mib * kMiB, 64, 4 * kLargestUpload},
                   .start = sandbox::Job::Start::in_files,
                   .keep_scratch = true};
  for (std::string& entry : job.environment)
    entry = replace_all(entry, "{memory_mib}", std::to_string(kBuildMemory / kMiB / 2));
  // Messages in plain English and ASCII, whatever the host's language; file names in UTF-8.
  for (const char* entry : {"PATH=/usr/bin:/bin", "HOME={scratch}", "TMPDIR={scratch}", "SOURCE_DATE_EPOCH=0"})
    job.environment.emplace_back(entry);
  job.environment.emplace_back(language.syntax == "c" ? "LANG=C" : "LANG=C.UTF-8");
  return job;
}

std::string diagnostics_of(const ToolResult& completion) {
  std::vector<std::string> lines;
  const std::vector<std::string_view> all = split(completion.text, '\n');
  for (const std::string_view line : all) {
    if (trim(line).empty()) continue;
    if (lines.size() == kShownLines) {
      lines.emplace_back(completion.cut ? fmt::format("... and more, cut at {} KiB", kMostDiagnostics / kKiB)
                                        : "... and more");
      break;
    }
    lines.push_back(to_utf8(line.substr(0, kShownWidth)) + (line.size() > kShownWidth ? "..." : ""));
  }
  return join(lines, "\n");
}

void refuse_if_over_a_limit(const ToolResult& completion, std::chrono::seconds time) {
  if (!completion.ending) throw Refused(Message{"build.time", {{"limit", time.count()}}});
  const auto says = [&](std::string_view words) { return contains(completion.text, words); };
  if (completion.ending->cause == Ending::Cause::memory || says("virtual memory exhausted") ||
      says(": out of memory allocating")) {
    throw Refused(Message{"build.memory", {{"limit", std::int64_t{kBuildMemory / kMiB / 1024}}}});
  }
  if (says("No space left on device")) refuse_size();
}

// The tree is dead, so nothing can change under the walk. Links and special files are passed over.
std::vector<File> collect(const Descriptor& scratch, bool (*is_wanted)(const std::string& path)) {
  const fs::path folder = fmt::format("/proc/self/fd/{}/", scratch.get());
  std::vector<File> files;
  std::vector<std::uint64_t> ends;
  ContentWriter kept;
  try {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
      if (!fs::is_regular_file(entry.symlink_status()) ||
          (is_wanted != nullptr && !is_wanted(entry.path().lexically_relative(folder))))
        continue;
      if (kept.size() + entry.file_size() > kLargestUpload) refuse_size();
      kept.append(Content::of_file(entry.path(), entry.file_size()).source());
      files.push_back({entry.path().lexically_relative(folder)});
      ends.push_back(kept.size());
    }
  } catch (const fs::filesystem_error& error) {
    throw_host_error("collect a built program", error.code().value());
  }
  const Content all = std::move(kept).finish();
  for (std::size_t i = 0; i < files.size(); ++i) files[i].content = all.part(0, ends[i]).part(i == 0 ? 0 : ends[i - 1]);
  std::ranges::sort(files, {}, &File::path);
  return files;
}

Compiled compile(sandbox::Sandbox& sandbox, const fs::path& place, const Sources& sources,
                 const Language::Build& build) {
  if (build.command.empty()) return {};
  const Language& language = *sources.language;
  const TemporaryFolder folder(place);
  sandbox::Job job = job_for_tools(language, build.profile, folder.path() / "sources");
  referee::write_for_sandbox(job.files, sources.code_files());
  referee::write_for_sandbox(job.files, sources.other);
  if (language.syntax == "c") referee::write_for_sandbox(job.files, habit_headers());

  std::optional<std::string> first_errors;
  std::string first_text;
  sandbox::ToolRun tool_run{.time = kLongestBuild, .most_text = kMostDiagnostics};
  for (const Language::BuildAttempt& attempt : build.attempts) {
    const auto called_for = [&](const std::string& words) { return contains(first_text, words); };
    if (first_errors && !attempt.when.empty() && std::ranges::none_of(attempt.when, called_for)) continue;
    job.command = command_for(build, attempt, sources);
    const ToolResult completion = sandbox::run_tool(sandbox, job, tool_run);
    if (completion.succeeded())
      return {collect(completion.tree->scratch()), under_own_names(diagnostics_of(completion), sources), attempt.flags};
    if (!first_errors) {
      refuse_if_over_a_limit(completion, kLongestBuild);
      first_errors = under_own_names(diagnostics_of(completion), sources);
      first_text = completion.text;
    }
    tool_run.time -= completion.spent;
    if (tool_run.time <= std::chrono::seconds()) break;
  }
  refuse_errors(first_errors.value_or(""), sources);
}

}  // namespace liga::admission
