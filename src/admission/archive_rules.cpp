#include "archive_rules.hpp"

#include <algorithm>
#include <array>

#include "liga/core/text.hpp"

namespace liga::admission {
namespace {

// In lower case. Hidden files and folders are litter too.
constexpr std::array<std::string_view, 9> kLitterNames = {
    "__macosx", "__pycache__", "cmakefiles", "thumbs.db", "desktop.ini", "venv", "node_modules", "ipch", "nbproject"};
constexpr std::array<std::string_view, 12> kLitterEndings = {"~",    ".bak", ".swp", ".orig",   ".o",      ".obj",
                                                             ".pdb", ".ilk", ".pch", ".layout", ".depend", ".dsym"};

}  // namespace

bool is_litter(std::string_view path) {
  const std::string lower = ascii_lower(path);
  return std::ranges::any_of(split(lower, '/'), [](std::string_view part) {
    return part.starts_with('.') || part.starts_with("cmake-build-") || std::ranges::count(kLitterNames, part) != 0 ||
           std::ranges::any_of(kLitterEndings, [&](std::string_view ending) { return part.ends_with(ending); });
  });
}

}  // namespace liga::admission
