#include "sources.hpp"

#include <algorithm>

#include "archive.hpp"
#include "file_kind.hpp"
#include "habits.hpp"
#include "liga/core/encoding.hpp"
#include "liga/core/text.hpp"
#include "liga/referee/elf.hpp"
#include "recognition.hpp"
#include "refused.hpp"

namespace liga::admission {
namespace {

using referee::Elf;
using referee::Language;

[[noreturn]] void refuse(const char* code, const std::string& file, std::vector<Message::Argument> arguments = {}) {
  arguments.push_back({"file", file});
  throw Refused(Message{code, std::move(arguments)});
}

Sources read_executable(File executable, std::vector<File> data) {
  const std::string& name = executable.path;
  const auto elf = referee::read_elf(executable.content);
  if (!elf || elf->file_bytes > executable.content.size()) refuse("file.damaged_program", name);
  if (!elf->foreign_processor.empty()) refuse("file.processor", name, {{"kind", elf->foreign_processor}});
  if (elf->kind == Elf::Kind::library) refuse("file.compiled", name, {{"kind", "library"}});
  if (elf->kind == Elf::Kind::object_file) refuse("file.compiled", name, {{"kind", "object file"}});
  const bool system_loader = (elf->loader.starts_with("/lib") || elf->loader.starts_with("/usr/lib")) &&
                             stays_inside(elf->loader.substr(1)) && ::access(elf->loader.c_str(), X_OK) == 0;
  if (!elf->loader.empty() && !system_loader)
    throw Refused(Message{"library.missing", {{"library", excerpt(elf->loader)}}});

  const auto language = std::ranges::find(referee::languages(), "binary", &Language::syntax);
  if (language == referee::languages().end()) refuse("file.no_executables", name, {{"languages", language_titles()}});
  // On its own it is the same program under any name.
  if (data.empty()) executable.path = "bot";
  Sources sources{.language = &*language, .other = std::move(data), .entry = executable.path};
  sources.needs_files = !elf->loader.empty() || !sources.other.empty();
  sources.other.push_back(std::move(executable));
  return sources;
}

Sources read_one(File file) {
  if (file.content.empty()) refuse("file.empty", file.path);
  if (is_elf(file.content)) return read_executable(std::move(file), {});
  if (is_archive(file.content)) refuse("archive.nested", file.path);
  if (auto reason = mistaken_kind(file.path, file.content)) throw Refused(std::move(*reason));
  auto text = decode_text(file.content);
  if (!text) refuse("file.unknown", file.path, {{"languages", language_titles()}});
  if (trim(*text).empty()) refuse("file.empty", file.path);
  file.content = std::move(*text);
  const Language* language = recognise(file);
  if (language == nullptr) refuse("file.language", file.path, {{"languages", language_titles()}});
  return {.language = language, .code = {file}, .units = {file.path}, .entry = file.path};
}

// Documents and Java's own archives are zip files too.
void refuse_disguised(const std::string& name, const std::vector<File>& files) {
  const auto has = [&](std::string_view path) { return std::ranges::count(files, path, &File::path) != 0; };
  if (has("[Content_Types].xml")) refuse("file.document", name, {{"kind", "Word or Excel"}});
  if (has("mimetype") && has("content.xml")) refuse("file.document", name, {{"kind", "OpenDocument"}});
  if (has("META-INF/MANIFEST.MF") && main_language(files) == nullptr)
    refuse("file.compiled", name, {{"kind", "Java archive"}});
}

Sources read_without_sources(const std::string& name, std::vector<File> files) {
  if (std::ranges::count_if(files, is_program) == 1) {
    const auto found = std::ranges::find_if(files, is_program);
    File executable = std::move(*found);
    files.erase(found);
    return read_executable(std::move(executable), std::move(files));
  }
  for (const File& file : files) {
    auto reason = mistaken_kind(file.path, file.content);
    if (reason && (reason->code == "file.windows" || reason->code == "file.macos")) throw Refused(std::move(*reason));
  }
  refuse("archive.no_program", name, {{"languages", language_titles()}});
}

Sources read_several(const std::string& name, std::vector<File> files) {
  if (files.empty()) refuse("archive.no_program", name, {{"languages", language_titles()}});
  if (files.size() == 1) return read_one(std::move(files.front()));
  refuse_disguised(name, files);
  Sources sources{.language = main_language(files)};
  if (sources.language == nullptr) return read_without_sources(name, std::move(files));

  for (File& file : files) {
    const Role role = role_of(file.path, *sources.language);
    if (role == Role::other) {
      // What an editor built on the pupil's own machine is left behind, unless a script may be there to start it.
      const bool built =
          mistaken_kind(file.path, file.content) || (is_elf(file.content) && sources.language->syntax != "shell");
      if (!built) sources.other.push_back(std::move(file));
      continue;
    }
    auto text = decode_text(file.content);
    if (!text) refuse("file.unknown", file.path, {{"languages", language_titles()}});
    if (role == Role::unit) sources.units.push_back(file.path);
    sources.code.push_back({std::move(file.path), std::move(*text)});
  }
  return sources;
}

}  // namespace

Sources read_sources(const Upload& upload) {
  std::string name = decode_name(upload.filename.substr(upload.filename.find_last_of("/\\") + 1));
  if (!stays_inside(name) || name.size() > 200 || name == kHabitsFolder) name = "bot";
  if (upload.too_large || upload.content.size() > kLargestUpload) {
    refuse("file.too_large", name, {{"limit", std::int64_t{kLargestUpload / kMiB}}});
  }
  Sources sources =
      is_archive(upload.content) ? read_several(name, unpack(name, upload.content)) : read_one({name, upload.content});
  if (!sources.code.empty()) accommodate_habits(sources);
  return sources;
}

}  // namespace liga::admission
