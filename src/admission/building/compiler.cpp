#include "building/compiler.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "building/precompiled_header.hpp"
#include "building/refuse_build.hpp"
#include "building/tool_job.hpp"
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
constexpr std::chrono::seconds kLongestProjectBuild{120};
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
                                     const Sources& sources, const std::optional<fs::path>& precompiled) {
  std::vector<std::string> command;
  // A file's name must not pass for an option, or for a file of options.
  const auto add_paths = [&](const std::vector<std::string>& paths) {
    for (const std::string& path : paths)
      command.push_back(path.starts_with('-') || path.starts_with('@') ? "./" + path : path);
  };
  for (const std::string& word : build.command) {
    if (word == "{flags}") {
      for (const auto* flags : {&attempt.flags, &sources.flags})
        command.insert(command.end(), flags->begin(), flags->end());
    } else if (word == "{header_folders}") {
      for (const std::string& folder : header_folders(sources)) command.insert(command.end(), {"-idirafter", folder});
    } else if (word == "{precompiled}") {
      if (precompiled) command.push_back("-I" + precompiled->native());
    } else if (word == "{sources}" || word == "{starts}" || word == "{entry}") {
      add_paths(word == "{sources}" ? sources.units : word == "{starts}" ? sources.starts : std::vector{sources.start});
    } else if (std::ranges::count(sources.dropped_flags, word) == 0) {
      command.push_back(replace_all(replace_all(word, "{habits}", kFixupFolder), "{scripts}", kScriptFolder));
    }
  }
  return command;
}

// A project's build tool says in the file .start which of the possible starts it has built.
Compiled result_of(const ToolResult& result, const Sources& sources) {
  Compiled compiled{.has_succeeded = true, .start = sources.start};
  for (File& file : collect_files(result.tree->scratch(),
                                  [](const std::string& path) { return path == ".start" || !path.starts_with('.'); })) {
    if (file.path != ".start") {
      compiled.files.push_back(std::move(file));
    } else if (const std::string said(trim(file.content.read(4 * kKiB)));
               std::ranges::count(sources.starts, said) != 0) {
      compiled.start = said;
    }
  }
  return compiled;
}

std::string with_original_names(std::string text, const Sources& sources) {
  for (const auto& [path, original_name] : sources.original_names) {
    for (const char* mark : {":", "("}) text = replace_all(text, path + mark, original_name + mark);
  }
  return text;
}

}  // namespace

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
  for (const auto& files : {sources.code_files(), sources.other, sources.unused, sources.added, build_aids()})
    referee::write_for_sandbox(job.files, files);
  const auto precompiled = build.precompiled.empty() ? std::nullopt : precompiled_header_for(sandbox, place, sources);
  if (precompiled) job.shown.push_back(*precompiled);
  const auto diagnostics_in = [&](ToolResult& result) {
    if (precompiled) result.text = replace_all(result.text, precompiled->native() + '/', "");
    return with_original_names(diagnostics_of(result), sources);
  };

  std::optional<std::string> first_errors;
  std::string first_text;
  sandbox::ToolRun tool_run{.time = &build == &language.project.build ? kLongestProjectBuild : kLongestBuild,
                            .most_text = kMostDiagnostics};
  for (const Language::BuildAttempt& attempt : build.attempts) {
    const auto called_for = [&](const std::string& words) { return contains(first_text, words); };
    if (first_errors && !attempt.when.empty() && std::ranges::none_of(attempt.when, called_for)) continue;
    job.command = command_for(build, attempt, sources, precompiled);
    ToolResult result = sandbox::run_tool(sandbox, job, tool_run);
    if (result.succeeded()) {
      Compiled compiled = result_of(result, sources);
      compiled.diagnostics = diagnostics_in(result);
      compiled.flags = attempt.flags;
      return compiled;
    }
    if (!first_errors) {
      first_errors = diagnostics_in(result);
      first_text = result.text;
      refuse_if_over_a_limit(result, std::chrono::ceil<std::chrono::seconds>(tool_run.time));
      if (&build != &language.project.build) refuse_if_stopped_by_a_call(result, job.profile, sources, *first_errors);
    }
    tool_run.time -= result.spent;
    if (tool_run.time <= std::chrono::seconds()) break;
  }
  return {false, first_errors.value_or("")};
}

}  // namespace liga::admission
