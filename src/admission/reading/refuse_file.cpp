#include "reading/refuse_file.hpp"

#include <algorithm>
#include <array>

#include "liga/core/bytes.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "reading/file_kind.hpp"
#include "reading/recognition.hpp"
#include "reading/refused.hpp"

namespace liga::admission {
namespace {

using referee::Elf;

struct WrongKind {
  std::string_view type;  // the start of a media type
  const char* code;
  const char* kind;
};

constexpr std::array<WrongKind, 21> kWrongKinds = {{
    {"application/vnd.microsoft.portable-executable", "file.windows", ""},
    {"application/x-mach-binary", "file.macos", ""},
    {"application/x-java-applet", "file.compiled", "Java class"},
    {"application/wasm", "file.compiled", "WebAssembly module"},
    {"application/x-bytecode.python", "file.compiled", "Python module"},
    {"application/pdf", "file.document", "PDF"},
    {"application/msword", "file.document", "Word or Excel"},
    {"application/vnd.ms-excel", "file.document", "Word or Excel"},
    {"application/x-ole-storage", "file.document", "Word or Excel"},
    {"application/vnd.openxmlformats-officedocument.", "file.document", "Word or Excel"},
    {"application/vnd.oasis.opendocument.", "file.document", "OpenDocument"},
    {"text/rtf", "file.document", "RTF"},
    {"text/html", "file.document", "HTML"},
    {"image/png", "file.picture", "PNG"},
    {"image/jpeg", "file.picture", "JPEG"},
    {"image/gif", "file.picture", "GIF"},
    {"image/webp", "file.picture", "WebP"},
    {"application/x-rar", "file.other_archive", "RAR"},
    {"application/vnd.rar", "file.other_archive", "RAR"},
    {"application/x-7z-compressed", "file.other_archive", "7-Zip"},
    {"application/x-ms-shortcut", "file.shortcut", ""},
}};

constexpr std::array<std::string_view, 7> kProjectFiles = {".cbp",    ".dev", ".sln",  ".vcxproj",
                                                           ".vcproj", ".iml", ".ipynb"};

// Source code is the only part of an upload that is held in memory.
constexpr std::uint64_t kMostSource = 16 * kMiB;

bool is_binary(const File& file) { return contains(file.content.read(4 * kKiB), std::string_view("\0", 1)); }

}  // namespace

std::optional<Message> wrong_kind_reason(const File& file) {
  const auto message = [&](const char* code, const char* kind) {
    return Message{code, {{"file", file.path}, {"kind", kind}}};
  };
  const std::string type = media_type_of(file.content);
  for (const WrongKind& wrong : kWrongKinds) {
    if (type.starts_with(wrong.type)) return message(wrong.code, wrong.kind);
  }
  const std::string extension = ascii_lower(fs::path(file.path).extension().native());
  // libmagic knows the modules only of the Pythons that came before it.
  if (extension == ".pyc") return message("file.compiled", "Python module");
  if (std::ranges::count(kProjectFiles, extension) != 0 && !contains(file.content.read(kMiB), "#include"))
    return message("file.project", "");
  return std::nullopt;
}

bool is_built_file(const File& file) {
  const auto reason = wrong_kind_reason(file);
  return reason && reason->code != "file.picture" && !file.path.ends_with(".wasm");
}

Elf refuse_unless_runnable(const File& executable) {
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

  return *elf;
}

void refuse_if_too_much_source(const std::string& name, std::uint64_t size) {
  if (size > kMostSource) refuse("file.too_much_source", name, {{"limit", std::int64_t{kMostSource / kMiB}}});
}

void refuse_unknown_language(const File& file) {
  refuse(is_binary(file) ? "file.unknown" : "file.language", file.path, {{"languages", language_titles()}});
}

void refuse_unless_source(const File& file) {
  if (is_archive(file.content)) refuse("archive.nested", file.path);
  if (auto reason = wrong_kind_reason(file)) throw Refused(std::move(*reason));
  if (file.content.size() > kMostSource && is_binary(file)) refuse_unknown_language(file);
  refuse_if_too_much_source(file.path, file.content.size());
}

void refuse_without_program(const std::string& name, const std::vector<File>& files) {
  // Java's own archives are zip files too.
  if (std::ranges::count(files, "META-INF/MANIFEST.MF", &File::path) != 0) refuse("file.jar", name);
  for (const File& file : files) {
    auto reason = wrong_kind_reason(file);
    if (reason && (reason->code == "file.windows" || reason->code == "file.macos")) throw Refused(std::move(*reason));
  }
  refuse("archive.no_program", name, {{"languages", language_titles()}});
}

}  // namespace liga::admission
