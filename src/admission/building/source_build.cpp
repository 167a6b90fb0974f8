#include "building/source_build.hpp"

#include <algorithm>

#include "building/compiler.hpp"
#include "building/refuse_build.hpp"
#include "liga/admission/reading/upload.hpp"
#include "liga/referee/elf.hpp"
#include "reading/refused.hpp"
#include "reading/source_scan.hpp"
#include "reading/start_file.hpp"

namespace liga::admission {
namespace {

bool needs_libraries(const std::vector<File>& files) {
  return std::ranges::any_of(files, [](const File& file) {
    return file.path == "bot" && !referee::read_elf(file.content).value_or(referee::Elf()).loader.empty();
  });
}

// Fills in all of the record but its program, and returns the files that the build left.
std::vector<File> compile_project(sandbox::Sandbox& sandbox, const fs::path& folder, const Sources& sources,
                                  BuildRecord& record) {
  const referee::Language& language = *sources.language;
  const auto is_installed = [](const fs::path& tool) { return ::access(tool.c_str(), X_OK) == 0; };
  std::optional<Compiled> compiled;
  if (has_project_file(sources) && std::ranges::all_of(language.project.tools, is_installed)) {
    compiled = compile(sandbox, folder, sources, language.project.build);
    (compiled->has_succeeded ? record.start : record.project_errors) =
        compiled->has_succeeded ? compiled->start : compiled->diagnostics;
  }
  if (!compiled || !compiled->has_succeeded) {
    // The project's own errors are the true ones if its build got as far as the sources.
    const bool reached_sources = mentions_a_source(record.project_errors, sources);
    if (reached_sources && sources.start.empty()) refuse_compile_errors(record.project_errors, sources);
    refuse_unless_one_start(sources);
    compiled = compile(sandbox, folder, sources, language.build);
    if (!compiled->has_succeeded)
      refuse_compile_errors(reached_sources ? record.project_errors : compiled->diagnostics, sources,
                            reached_sources ? "" : record.project_errors);
  }
  record.diagnostics = std::move(compiled->diagnostics);
  record.flags = std::move(compiled->flags);
  return std::move(compiled->files);
}

}  // namespace

bool has_project_file(const Sources& sources) {
  return std::ranges::count(sources.other, sources.language->project.file, &File::path) != 0;
}

bool keeps_data(const Sources& sources, const std::vector<Message>& content) {
  const referee::Language& language = *sources.language;
  return sources.code.empty() || language.profile == language.profile_with_files || has_project_file(sources) ||
         std::ranges::count(content, kOpensFiles, &Message::code) != 0;
}

Program program_from(const Sources& sources, std::vector<File> files, const std::string& profile, bool with_data) {
  const auto add = [&](const std::vector<File>& more) {
    for (const File& file : more) {
      const auto clashes = [&](const File& own) {
        return (file.path + '/').starts_with(own.path + '/') || own.path.starts_with(file.path + '/');
      };
      if (std::ranges::none_of(files, clashes)) files.push_back(file);
    }
  };
  const bool keeps_sources = sources.language->build.keeps_sources;
  if (keeps_sources) add(sources.code_files());
  add(sources.added);
  if (with_data) add(sources.other);
  std::uint64_t size = 0;
  for (const File& file : files) size += file.content.size();
  if (size > kLargestUpload) refuse_build_too_large();
  return {sources.language->name, profile, sources.entry, std::move(files)};
}

BuildRecord build_sources(const referee::ProgramCache& programs, sandbox::Sandbox& sandbox, const Sources& sources,
                          const std::vector<Message>& content, const games::Game& game) {
  const referee::Language& language = *sources.language;
  refuse_if_tools_missing(language);
  refuse_if_flags_unusable(sources);
  const bool with_data = keeps_data(sources, content);
  const bool opens_files = sources.code.empty() ? sources.needs_files : with_data;
  const std::string& profile = game.packaging ? game.packaging->profile
                               : opens_files  ? language.profile_with_files
                                              : language.profile;
  if (language.build.command.empty() || sources.code.empty())
    return {programs.put(program_from(sources, {}, profile, with_data))};

  return cached_build(programs, build_key(sources, profile, sandbox.protection()), [&](const fs::path& folder) {
    BuildRecord record;
    std::vector<File> files = compile_project(sandbox, folder, sources, record);
    const bool is_dynamic = !game.packaging && !language.profile_with_libraries.empty() && needs_libraries(files);
    record.program = programs.put(
        program_from(sources, std::move(files), is_dynamic ? language.profile_with_libraries : profile, with_data));
    return record;
  });
}

}  // namespace liga::admission
