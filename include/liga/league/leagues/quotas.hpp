#pragma once

#include <chrono>
#include <cstdint>

#include "liga/core/bytes.hpp"
#include "liga/core/error.hpp"

// The limits on what one contestant may have waiting, or send in a day, whatever the league's settings.
namespace liga::league {

constexpr std::chrono::hours kDay{24};
constexpr std::chrono::seconds kShortWait{5};  // until a full queue is worth trying again

constexpr std::int64_t kMostUploadsWaiting = 3;
constexpr std::int64_t kMostPracticeWaiting = 10;
constexpr std::int64_t kMostBytesADay = 256 * kMiB;

// A comparison that reaches either limit ends undecided. The time is the sum of its fixtures' durations.
constexpr std::int64_t kMostComparedFixtures = 5000;
constexpr std::chrono::minutes kMostComparingTime{10};

// The refusal of a request because a quota is used up. The same request may succeed after `retry_after`.
class QuotaExceeded : public Refusal {
 public:
  QuotaExceeded(Message message, std::chrono::seconds wait) : Refusal(std::move(message)), retry_after(wait) {}
  std::chrono::seconds retry_after;
};

}  // namespace liga::league
