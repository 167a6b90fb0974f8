#include "file_kind.hpp"

#include <elf.h>

#include <algorithm>
#include <array>

#include "liga/core/bytes.hpp"
#include "liga/core/text.hpp"
#include "liga/referee/elf.hpp"
#include "media_type.hpp"

namespace liga::admission {
namespace {

constexpr std::array<std::string_view, 7> kArchiveTypes = {
    "application/zip",     "application/java-archive", "application/x-tar", "application/gzip",
    "application/x-bzip2", "application/x-xz",         "application/zstd"};

struct Mistake {
  std::string_view type;  // the start of a media type
  const char* code;
  const char* kind;
};

constexpr std::array<Mistake, 21> kMistakes = {{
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

}  // namespace

bool is_archive(const Content& content) { return std::ranges::count(kArchiveTypes, media_type_of(content)) != 0; }

bool is_elf(const Content& content) { return content.read(SELFMAG) == ELFMAG; }

bool is_program(const File& file) {
  const auto elf = referee::read_elf(file.content);
  return elf && elf->kind == referee::Elf::Kind::program;
}

std::optional<Message> mistaken_kind(const File& file) {
  const auto message = [&](const char* code, const char* kind) {
    return Message{code, {{"file", file.path}, {"kind", kind}}};
  };
  const std::string type = media_type_of(file.content);
  for (const Mistake& mistake : kMistakes) {
    if (type.starts_with(mistake.type)) return message(mistake.code, mistake.kind);
  }
  const std::string extension = ascii_lower(fs::path(file.path).extension().native());
  // libmagic knows the modules only of the Pythons that came before it.
  if (extension == ".pyc") return message("file.compiled", "Python module");
  if (std::ranges::count(kProjectFiles, extension) != 0 && !contains(file.content.read(kMiB), "#include"))
    return message("file.project", "");
  return std::nullopt;
}

}  // namespace liga::admission
