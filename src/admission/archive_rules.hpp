#pragma once

#include <cstdint>
#include <string_view>

// What holds for an archive and for a folder that is sent in place of one.
namespace liga::admission {

constexpr std::int64_t kMostFiles = 5000;

// Whether `path` is, or lies inside, something hidden or something that an editor or a build left behind.
bool is_litter(std::string_view path);

}  // namespace liga::admission
