#include "building/compiler.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <set>

#include "building/refuse_build.hpp"
#include "liga/admission/reading/upload.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "liga/referee/program_cache.hpp"
#include "reading/recognition.hpp"
#include "reading/source_fixups.hpp"

namespace liga::admission {
namespace {

using referee::Language;
using sandbox::ToolResult;

constexpr std::chrono::seconds kLongestBuild{30};
constexpr std::size_t kMostDiagnostics = 64 * kKiB;
// The first errors are the ones that matter, and the rest often only follow from them.
constexpr std::size_t kShownLines = 40;
constexpr std::size_t kShownWidth = 300;
constexpr std::size_t kMostHeaderFolders = 50;

// Returns each folder with a header in it or below it, as an editor's project would have listed them.
std::set<std::string> header_folders(const Sources& sources) {
  std::set<std::string> folders;
  for (const SourceFile& file : sources.code) {
    if (role_of(file.path, *sources.language) != FileRole::header) continue;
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

std::string with_original_names(std::string text, const Sources& sources) {
  for (const auto& [path, original_name] : sources.original_names)
    text = replace_all(text, path + ":", original_name + ":");
  return text;
}

}  // namespace

std::string tool_identity(const fs::path& tool) {
  struct stat status {};
  ::stat(tool.c_str(), &status);
  return fmt::format("{} {} {}", tool.native(), status.st_size, status.st_mtime);
}

sandbox::Job job_for_tools(const Language& language, const std::string& profile, const fs::path& folder) {
  sandbox::Job job{.profile = profile,
                   .environment = language.environment,
                   .files = folder,
                   .shown = language.shown,
                   .resources = {kBuildMemory, language.reserve_mib * kMiB, 64, 4 * kLargestUpload},
                   .start = sandbox::Job::Start::in_files,
                   .keep_scratch = true};
  for (std::string& entry : job.environment)
    entry = replace_all(entry, "{memory_mib}", std::to_string(kBuildMemory / kMiB / 2));
  // These settings give messages in plain English and ASCII, whatever the host's language, and file names in UTF-8.
  for (const char* entry : {"PATH=/usr/bin:/bin", "HOME={scratch}", "TMPDIR={scratch}", "SOURCE_DATE_EPOCH=0"})
    job.environment.emplace_back(entry);
  job.environment.emplace_back(language.syntax == "c" ? "LANG=C" : "LANG=C.UTF-8");
  return job;
}

std::string diagnostics_of(const ToolResult& result) {
  std::vector<std::string> lines;
  const std::vector<std::string_view> all = split(result.text, '\n');
  for (const std::string_view line : all) {
    if (trim(line).empty()) continue;
    if (lines.size() == kShownLines) {
      lines.emplace_back(result.cut ? fmt::format("... and more, cut at {} KiB", kMostDiagnostics / kKiB)
                                    : "... and more");
      break;
    }
    lines.push_back(to_utf8(line.substr(0, kShownWidth)) + (line.size() > kShownWidth ? "..." : ""));
  }
  return join(lines, "\n");
}

// The tree is dead, so nothing can change under the walk. Links and special files are passed over.
std::vector<File> collect_files(const Descriptor& scratch, bool (*is_wanted)(const std::string& path)) {
  const fs::path folder = fmt::format("/proc/self/fd/{}/", scratch.get());
  std::vector<File> files;
  std::vector<std::uint64_t> ends;
  ContentWriter kept;
  try {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
      if (!fs::is_regular_file(entry.symlink_status()) ||
          (is_wanted != nullptr && !is_wanted(entry.path().lexically_relative(folder))))
        continue;
      if (kept.size() + entry.file_size() > kLargestUpload) refuse_build_too_large();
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
  const Language& language = *sources.language;
  const TemporaryFolder folder(place);
  sandbox::Job job = job_for_tools(language, build.profile, folder.path() / "sources");
  referee::write_for_sandbox(job.files, sources.code_files());
  referee::write_for_sandbox(job.files, sources.other);
  if (language.syntax == "c") referee::write_for_sandbox(job.files, fixup_headers());

  std::optional<std::string> first_errors;
  std::string first_text;
  sandbox::ToolRun tool_run{.time = kLongestBuild, .most_text = kMostDiagnostics};
  for (const Language::BuildAttempt& attempt : build.attempts) {
    const auto called_for = [&](const std::string& words) { return contains(first_text, words); };
    if (first_errors && !attempt.when.empty() && std::ranges::none_of(attempt.when, called_for)) continue;
    job.command = command_for(build, attempt, sources);
    const ToolResult result = sandbox::run_tool(sandbox, job, tool_run);
    if (result.succeeded())
      return {collect_files(result.tree->scratch()), with_original_names(diagnostics_of(result), sources),
              attempt.flags};
    if (!first_errors) {
      refuse_if_over_a_limit(result, kLongestBuild);
      first_errors = with_original_names(diagnostics_of(result), sources);
      first_text = result.text;
    }
    tool_run.time -= result.spent;
    if (tool_run.time <= std::chrono::seconds()) break;
  }
  refuse_compile_errors(first_errors.value_or(""), sources);
}

}  // namespace liga::admission
