#include "reading/refuse_archive.hpp"

#include <algorithm>
#include <array>

#include "liga/core/bytes.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "reading/refused.hpp"

namespace liga::admission {
namespace {

constexpr std::uint64_t kMostUnpacked = 256 * kMiB;
constexpr std::size_t kLongestName = 255;
constexpr std::size_t kLongestPath = 1024;

// These names are in lower case. Hidden files and folders are ignored too.
constexpr std::array<std::string_view, 9> kIgnoredNames = {
    "__macosx", "__pycache__", "cmakefiles", "thumbs.db", "desktop.ini", "venv", "node_modules", "ipch", "nbproject"};
constexpr std::array<std::string_view, 12> kIgnoredEndings = {"~",    ".bak", ".swp", ".orig",   ".o",      ".obj",
                                                              ".pdb", ".ilk", ".pch", ".layout", ".depend", ".dsym"};

}  // namespace

std::string_view ignored_part_of(std::string_view path) {
  for (const std::string_view part : split(path, '/')) {
    const std::string lower = ascii_lower(part);
    if (lower.starts_with('.') || lower.starts_with("cmake-build-") || std::ranges::count(kIgnoredNames, lower) != 0 ||
        std::ranges::any_of(kIgnoredEndings, [&](std::string_view ending) { return lower.ends_with(ending); }))
      return part;
  }
  return {};
}

std::string refuse_unless_safe_path(const std::string& archive, std::string_view bytes) {
  std::string given = replace_all(bytes, "\\", "/");
  std::ranges::replace_if(
      given, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, '_');
  std::vector<std::string> parts;
  for (const std::string_view part : split(given, '/')) {
    if (part == ".." || given.starts_with('/')) refuse("archive.outside", archive, {{"path", excerpt(given)}});
    if (part.size() > kLongestName || given.size() > kLongestPath)
      refuse("archive.long_name", archive, {{"path", excerpt(given)}});
    if (!part.empty() && part != ".") parts.emplace_back(part);
  }
  // Windows' own tools end a folder's name with a backslash and do not mark it otherwise.
  return given.ends_with('/') ? "" : join(parts, "/");
}

void refuse_unless_plain_file(const std::string& archive, Frame::Kind kind, const std::string& path) {
  if (kind == Frame::Kind::special) refuse("archive.link", archive, {{"path", excerpt(path)}});
  if (kind == Frame::Kind::encrypted_file) refuse("archive.encrypted", archive);
}

void refuse_if_too_many(const std::string& archive, std::int64_t files, std::int64_t entries, std::int64_t ignored) {
  if (files > kMostFiles || entries > 2 * kMostFiles || ignored > 10 * kMostFiles)
    refuse("archive.too_many", archive, {{"limit", kMostFiles}});
}

void refuse_if_too_large(const std::string& archive, std::uint64_t size, bool is_ignored) {
  if (size > (is_ignored ? 2 : 1) * kMostUnpacked)
    refuse("archive.too_large", archive, {{"limit", std::int64_t{kMostUnpacked / kMiB}}});
}

void refuse_damaged_archive(const std::string& archive, std::string_view cause) {
  refuse("archive.damaged", archive, {{"cause", excerpt(cause, 120)}});
}

}  // namespace liga::admission
