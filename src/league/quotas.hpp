#pragma once

#include <cstdint>

#include "liga/core/bytes.hpp"

// What one contestant may have waiting, or send in a day, whatever the league's settings.
namespace liga::league {

constexpr std::int64_t kMostUploadsWaiting = 3;
constexpr std::int64_t kMostPracticeWaiting = 10;
constexpr std::int64_t kMostBytesADay = 256 * kMiB;

}  // namespace liga::league
