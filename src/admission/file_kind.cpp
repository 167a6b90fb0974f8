#include "file_kind.hpp"

#include <algorithm>
#include <array>

#include "liga/core/files.hpp"
#include "liga/core/text.hpp"
#include "liga/referee/elf.hpp"

namespace liga::admission {
namespace {

using namespace std::string_view_literals;

struct Signature {
  std::string_view start;
  const char* code;
  const char* kind;
};

constexpr std::array<Signature, 19> kSignatures = {{
    {"\xCF\xFA\xED\xFE", "file.macos", ""},
    {"\xCE\xFA\xED\xFE", "file.macos", ""},
    {"\xCA\xFE\xBA\xBE\0\0\0\1"sv, "file.macos", ""},
    {"\xCA\xFE\xBA\xBE\0\0\0\2"sv, "file.macos", ""},
    {"\xCA\xFE\xBA\xBE\0\0\0\3"sv, "file.macos", ""},
    {"\xCA\xFE\xBA\xBE", "file.compiled", "Java class"},
    {"\0asm"sv, "file.compiled", "WebAssembly module"},
    {"%PDF", "file.document", "PDF"},
    {"\xD0\xCF\x11\xE0", "file.document", "Word or Excel"},
    {"{\\rtf", "file.document", "RTF"},
    {"<!DOCTYPE html", "file.document", "HTML"},
    {"<!doctype html", "file.document", "HTML"},
    {"<html", "file.document", "HTML"},
    {"\x89PNG", "file.picture", "PNG"},
    {"\xFF\xD8\xFF", "file.picture", "JPEG"},
    {"GIF8", "file.picture", "GIF"},
    {"Rar!\x1A", "file.other_archive", "RAR"},
    {"7z\xBC\xAF", "file.other_archive", "7-Zip"},
    {"L\0\0\0\x01\x14\x02\0"sv, "file.shortcut", ""},
}};

constexpr std::array<std::string_view, 7> kProjectFiles = {".cbp",    ".dev", ".sln",  ".vcxproj",
                                                           ".vcproj", ".iml", ".ipynb"};

}  // namespace

bool is_archive(std::string_view bytes) {
  constexpr std::size_t kTarMagic = 257;
  for (const std::string_view start : {"PK\3\4"sv, "PK\5\6"sv, "\x1F\x8B"sv, "BZh"sv,
                                       "\xFD"
                                       "7zXZ"sv,
                                       "\x28\xB5\x2F\xFD"sv}) {
    if (bytes.starts_with(start)) return true;
  }
  return bytes.size() > kTarMagic && bytes[kTarMagic - 1] == '\0' && bytes.substr(kTarMagic).starts_with("ustar");
}

bool is_elf(std::string_view bytes) { return bytes.starts_with("\177ELF"); }

bool is_program(const File& file) {
  const auto elf = referee::read_elf(file.content);
  return elf && elf->kind == referee::Elf::Kind::program;
}

std::optional<Message> mistaken_kind(std::string_view name, std::string_view bytes) {
  const auto message = [&](const char* code, const char* kind) {
    return Message{code, {{"file", std::string(name)}, {"kind", kind}}};
  };
  if (bytes.starts_with("MZ") && contains(bytes, "\0"sv)) return message("file.windows", "");
  for (const Signature& signature : kSignatures) {
    if (bytes.starts_with(signature.start)) return message(signature.code, signature.kind);
  }
  const std::string extension = ascii_lower(fs::path(name).extension().native());
  if (extension == ".pyc") return message("file.compiled", "Python module");
  if (std::ranges::count(kProjectFiles, extension) != 0 && !contains(bytes, "#include"))
    return message("file.project", "");
  return std::nullopt;
}

}  // namespace liga::admission
