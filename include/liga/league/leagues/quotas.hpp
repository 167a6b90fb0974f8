#pragma once

#include <chrono>
#include <cstdint>

#include "liga/core/bytes.hpp"
#include "liga/core/error.hpp"

constexpr std::chrono::hours kDay{24};

// What one contestant may have waiting, or send in a day, whatever the league's settings.
namespace liga::league {

constexpr std::int64_t kMostUploadsWaiting = 3;
constexpr std::int64_t kMostPracticeWaiting = 10;
constexpr std::int64_t kMostBytesADay = 256 * kMiB;

// A comparison that reaches either is undecided. The time is of one slot.
constexpr std::int64_t kMostComparedFixtures = 5000;
constexpr std::chrono::minutes kMostComparingTime{10};

// A quota is used up for now.
class QuotaExceeded : public Refusal {
 public:
  QuotaExceeded(Message message, std::chrono::seconds wait) : Refusal(std::move(message)), retry_after(wait) {}
  std::chrono::seconds retry_after;
};

constexpr std::chrono::seconds kShortWait{5};

}  // namespace liga::league
