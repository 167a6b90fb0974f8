#include "reading/read_sources.hpp"

#include <algorithm>

#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "reading/archive.hpp"
#include "reading/file_kind.hpp"
#include "reading/recognition.hpp"
#include "reading/refuse_file.hpp"
#include "reading/refused.hpp"
#include "reading/source_fixups.hpp"

namespace liga::admission {
namespace {

using referee::Language;

Sources read_executable(File executable, std::vector<File> data) {
  const std::string& name = executable.path;
  const referee::Elf elf = refuse_unless_runnable(executable);
  const auto language = std::ranges::find(referee::languages(), "binary", &Language::syntax);
  if (language == referee::languages().end()) refuse("file.no_executables", name, {{"languages", language_titles()}});
  // A lone executable gets a fixed name, so that it is the same program whatever it was called.
  if (data.empty()) executable.path = "bot";
  Sources sources{.language = &*language, .other = std::move(data), .entry = executable.path};
  sources.needs_files = !elf.loader.empty() || !sources.other.empty();
  sources.other.push_back(std::move(executable));
  return sources;
}

Sources read_one(File file) {
  if (file.content.empty()) refuse("file.empty", file.path);
  if (is_elf(file.content)) return read_executable(std::move(file), {});
  refuse_unless_source(file);
  SourceFile source = read_source_file(file);
  if (trim(source.content).empty()) refuse("file.empty", file.path);
  Sources sources{.language = recognise(source), .units = {file.path}, .entry = file.path};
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

// `entry` is the path of the file to start, or empty if that is not known.
Sources read_several(const std::string& name, std::vector<File> files, const std::string& entry) {
  if (files.size() == 1) return read_one(std::move(files.front()));
  const auto start = std::ranges::find(files, entry, &File::path);
  if (start != files.end() && is_elf(start->content)) {
    File executable = std::move(*start);
    files.erase(start);
    return read_executable(std::move(executable), std::move(files));
  }
  Sources sources{.language = start != files.end() ? read_one(*start).language : main_language(files)};
  if (start != files.end()) sources.entry = entry;
  if (sources.language == nullptr) return read_without_sources(name, std::move(files));

  std::uint64_t source_size = 0;
  for (File& file : files) {
    const FileRole role = file.path == entry ? FileRole::unit : role_of(file.path, *sources.language);
    if (role == FileRole::other) {
      // Programs built on the pupil's own machine are dropped, unless a shell script may be there to start them.
      const bool built = wrong_kind_reason(file) || (is_elf(file.content) && sources.language->syntax != "shell");
      if (!built) sources.other.push_back(std::move(file));
      continue;
    }
    source_size += file.content.size();
    refuse_if_too_much_source(name, source_size);
    if (role == FileRole::unit) sources.units.push_back(file.path);
    decode_for(*sources.language, sources.code.emplace_back(read_source_file(file)));
  }
  return sources;
}

}  // namespace

Sources read_sources(sandbox::Sandbox& sandbox, const Upload& upload) {
  std::string name = printable(to_utf8(upload.filename.substr(upload.filename.find_last_of("/\\") + 1)));
  if (!stays_inside(name) || name.size() > 200 || name == kFixupFolder) name = "bot";
  if (upload.too_large || upload.content.size() > kLargestUpload) {
    refuse("file.too_large", name, {{"limit", std::int64_t{kLargestUpload / kMiB}}});
  }
  Sources sources = is_archive(upload.content)
                        ? read_several(name, unpack(sandbox, {name, upload.content}), upload.entry)
                        : read_one({name, upload.content});
  if (!sources.code.empty()) apply_source_fixups(sources);
  return sources;
}

}  // namespace liga::admission
