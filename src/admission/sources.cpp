#include "sources.hpp"

#include <algorithm>

#include "archive.hpp"
#include "file_kind.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "liga/referee/elf.hpp"
#include "recognition.hpp"
#include "refused.hpp"
#include "source_fixups.hpp"

namespace liga::admission {
namespace {

using referee::Elf;
using referee::Language;

// Source code is the only part of an upload that is held in memory.
constexpr std::uint64_t kMostSource = 16 * kMiB;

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

void expect_room_for_source(const std::string& name, std::uint64_t size) {
  if (size > kMostSource) refuse("file.too_much_source", name, {{"limit", std::int64_t{kMostSource / kMiB}}});
}

Sources read_one(File file) {
  if (file.content.empty()) refuse("file.empty", file.path);
  if (is_elf(file.content)) return read_executable(std::move(file), {});
  if (is_archive(file.content)) refuse("archive.nested", file.path);
  if (auto reason = mistaken_kind(file)) throw Refused(std::move(*reason));
  const bool is_binary = contains(file.content.read(4 * kKiB), std::string_view("\0", 1));
  const auto refuse_as_unknown = [&] {
    refuse(is_binary ? "file.unknown" : "file.language", file.path, {{"languages", language_titles()}});
  };
  if (is_binary && file.content.size() > kMostSource) refuse_as_unknown();
  expect_room_for_source(file.path, file.content.size());
  SourceFile source = read_source_file(file);
  if (trim(source.content).empty()) refuse("file.empty", file.path);
  Sources sources{.language = recognise(source), .units = {file.path}, .entry = file.path};
  if (sources.language == nullptr) refuse_as_unknown();
  decode_for(*sources.language, source);
  sources.code.push_back(std::move(source));
  return sources;
}

Sources read_without_sources(const std::string& name, std::vector<File> files) {
  if (std::ranges::count_if(files, is_program) == 1) {
    const auto found = std::ranges::find_if(files, is_program);
    File executable = std::move(*found);
    files.erase(found);
    return read_executable(std::move(executable), std::move(files));
  }
  // Java's own archives are zip files too.
  if (std::ranges::count(files, "META-INF/MANIFEST.MF", &File::path) != 0)
    refuse("file.compiled", name, {{"kind", "Java archive"}});
  for (const File& file : files) {
    auto reason = mistaken_kind(file);
    if (reason && (reason->code == "file.windows" || reason->code == "file.macos")) throw Refused(std::move(*reason));
  }
  refuse("archive.no_program", name, {{"languages", language_titles()}});
}

Sources read_several(const std::string& name, std::vector<File> files) {
  if (files.empty()) refuse("archive.no_program", name, {{"languages", language_titles()}});
  if (files.size() == 1) return read_one(std::move(files.front()));
  Sources sources{.language = main_language(files)};
  if (sources.language == nullptr) return read_without_sources(name, std::move(files));

  std::uint64_t source_size = 0;
  for (File& file : files) {
    const Role role = role_of(file.path, *sources.language);
    if (role == Role::other) {
      // What an editor built on the pupil's own machine is left behind, unless a script may be there to start it.
      const bool built = mistaken_kind(file) || (is_elf(file.content) && sources.language->syntax != "shell");
      if (!built) sources.other.push_back(std::move(file));
      continue;
    }
    source_size += file.content.size();
    expect_room_for_source(name, source_size);
    if (role == Role::unit) sources.units.push_back(file.path);
    decode_for(*sources.language, sources.code.emplace_back(read_source_file(file)));
  }
  return sources;
}

}  // namespace

std::vector<File> Sources::code_files() const {
  std::vector<File> files;
  files.reserve(code.size());
  for (const SourceFile& file : code) files.push_back({file.path, file.content});
  return files;
}

Sources read_sources(sandbox::Sandbox& sandbox, const Upload& upload) {
  std::string name = printable(to_utf8(upload.filename.substr(upload.filename.find_last_of("/\\") + 1)));
  if (!stays_inside(name) || name.size() > 200 || name == kFixupFolder) name = "bot";
  if (upload.too_large || upload.content.size() > kLargestUpload) {
    refuse("file.too_large", name, {{"limit", std::int64_t{kLargestUpload / kMiB}}});
  }
  Sources sources = is_archive(upload.content) ? read_several(name, unpack(sandbox, {name, upload.content}))
                                               : read_one({name, upload.content});
  if (!sources.code.empty()) apply_source_fixups(sources);
  return sources;
}

}  // namespace liga::admission
