#include "reading/read_sources.hpp"

#include <algorithm>

#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "reading/archive.hpp"
#include "reading/file_kind.hpp"
#include "reading/java_project.hpp"
#include "reading/project_file.hpp"
#include "reading/recognition.hpp"
#include "reading/refuse_file.hpp"
#include "reading/refused.hpp"
#include "reading/source_fixups.hpp"
#include "reading/start_file.hpp"

namespace liga::admission {
namespace {

using referee::Language;

Sources read_executable(File executable, std::vector<File> data) {
  const std::string& name = executable.path;
  const referee::Elf elf = refuse_unless_runnable(executable);
  const auto language = std::ranges::find(referee::languages(), "binary", &Language::syntax);
  if (language == referee::languages().end()) refuse("file.no_executables", name, {{"languages", language_titles()}});
  // A lone executable gets a fixed name, so that it is the same program whatever it was called.
  Sources sources{.language = &*language, .other = std::move(data), .start = name};
  if (sources.other.empty()) executable.path = "bot";
  sources.entry = executable.path;
  sources.needs_files = !elf.loader.empty() || !sources.other.empty();
  sources.other.push_back(std::move(executable));
  return sources;
}

Sources read_one(File file, const Language* named = nullptr) {
  if (file.content.empty()) refuse("file.empty", file.path);
  if (is_elf(file.content)) return read_executable(std::move(file), {});
  refuse_unless_source(file);
  SourceFile source = read_source_file(file);
  if (trim(source.content).empty()) refuse("file.empty", file.path);
  Sources sources{.language = named != nullptr ? named : recognise(source), .units = {file.path}, .start = file.path};
  if (sources.language == nullptr) refuse_unknown_language(file);
  decode_for(*sources.language, source);
  sources.code.push_back(std::move(source));
  return sources;
}

Sources read_without_sources(const std::string& name, std::vector<File> files) {
  if (std::ranges::count_if(files, is_program) != 1) refuse_without_program(name, files);
  const auto found = std::ranges::find_if(files, is_program);
  File executable = std::move(*found);
  files.erase(found);
  return read_executable(std::move(executable), std::move(files));
}

// Sorts a project's files into code, data and what is left out.
void sort_files(const std::string& name, std::vector<File> files, Sources& sources) {
  const Language& language = *sources.language;
  const auto is_product = [&](const File& file) {
    return file.path != sources.start && matches_any(language.leave_out, file.path);
  };
  const auto is_kept_unit = [&](const File& file) {
    return !is_product(file) && role_of(file.path, language) == FileRole::unit;
  };
  const bool has_units_elsewhere = std::ranges::any_of(files, is_kept_unit);
  std::uint64_t source_size = 0;
  for (File& file : files) {
    const FileRole role = file.path == sources.start ? FileRole::unit : role_of(file.path, language);
    // Programs built on the pupil's own machine are dropped, unless a shell script may be there to start them.
    const bool is_built =
        role == FileRole::other && (is_built_file(file) || (is_elf(file.content) && language.syntax != "shell"));
    if (is_built || (has_units_elsewhere && is_product(file))) {
      sources.left_out.insert(file.path);
    } else if (role == FileRole::other) {
      sources.other.push_back(std::move(file));
    } else {
      source_size += file.content.size();
      refuse_if_too_much_source(name, source_size);
      if (role == FileRole::unit) sources.units.push_back(file.path);
      sources.code.push_back(read_source_file(file));
    }
  }
}

Sources read_several(sandbox::Sandbox& sandbox, const File& upload, std::vector<File> files,
                     const ProjectFile& project) {
  const auto start = std::ranges::find(files, project.entry, &File::path);
  if (start != files.end() && is_elf(start->content)) {
    File executable = std::move(*start);
    files.erase(start);
    return read_executable(std::move(executable), std::move(files));
  }
  Sources sources{.language = project.language, .start = start != files.end() ? project.entry : ""};
  const bool starts_jar = is_unpacked_jar(files) || (start != files.end() && is_archive(start->content));
  if (sources.language == nullptr && !starts_jar)
    sources.language = start != files.end() ? read_one(*start).language : main_language(files);
  if (starts_jar || sources.language == nullptr) {
    if (auto jar = read_runnable_jar(sandbox, upload, files, project.entry)) return std::move(*jar);
    if (starts_jar) sources.language = main_language(files);
  }
  if (files.size() == 1) return read_one(std::move(files.front()), project.language);
  if (sources.language == nullptr) return read_without_sources(upload.path, std::move(files));

  sort_files(upload.path, std::move(files), sources);
  if (sources.units.empty()) refuse("archive.no_program", upload.path, {{"languages", sources.language->title}});
  choose_start(sources);
  for (SourceFile& file : sources.code) decode_for(*sources.language, file);
  return sources;
}

// A wrapping folder is a part of the project if the code may name it, as it would `src` or a Python package.
void restore_wrapper(Unpacked& unpacked) {
  const auto has = [&](std::string_view path) { return std::ranges::count(unpacked.files, path, &File::path) != 0; };
  if (unpacked.wrapper.empty() || unpacked.files.size() < 2 || (unpacked.wrapper != "src" && !has("__init__.py")))
    return;
  for (const Language& language : referee::languages()) {
    if (has(language.project.file)) return;
  }
  for (File& file : unpacked.files) file.path = unpacked.wrapper + '/' + file.path;
}

// `entry` is the path of the file to start, or empty if that is not known.
Sources read_project(sandbox::Sandbox& sandbox, const File& upload, const std::string& entry) {
  Unpacked unpacked = unpack(sandbox, upload);
  if (entry.empty()) restore_wrapper(unpacked);
  ProjectFile project = take_project_file(unpacked.files);
  if (!entry.empty()) project.entry = entry;
  std::set<std::string> left_out = std::move(unpacked.ignored);
  std::erase_if(unpacked.files, [&](const File& file) {
    return file.path != project.entry && matches_any(project.leave_out, file.path) && left_out.insert(file.path).second;
  });
  Sources sources = read_several(sandbox, upload, std::move(unpacked.files), project);
  sources.left_out.merge(left_out);
  sources.flags = std::move(project.flags);
  return sources;
}

}  // namespace

Sources read_sources(sandbox::Sandbox& sandbox, const Upload& upload) {
  std::string name = printable(to_utf8(upload.filename.substr(upload.filename.find_last_of("/\\") + 1)));
  if (!stays_inside(name) || name.size() > 200) name = "bot";
  // Hidden names are kept for what Liga itself adds to a program.
  if (name.starts_with('.')) name.insert(0, "bot");
  if (upload.too_large || upload.content.size() > kLargestUpload) {
    refuse("file.too_large", name, {{"limit", std::int64_t{kLargestUpload / kMiB}}});
  }
  const File file{name, upload.content};
  Sources sources = is_archive(upload.content) ? read_project(sandbox, file, upload.entry) : read_one(file);
  if (sources.language->build.keeps_sources) refuse_unless_one_start(sources);
  if (!sources.code.empty()) apply_source_fixups(sources);
  return sources;
}

}  // namespace liga::admission
