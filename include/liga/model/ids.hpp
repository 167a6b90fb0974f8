#pragma once

#include <chrono>
#include <cstdint>

namespace liga {

// Rows of the database, each of its own type.
enum class AccountId : std::int64_t {};
enum class LeagueId : std::int64_t {};
enum class EntrantId : std::int64_t {};
enum class SubmissionId : std::int64_t {};
enum class SeriesId : std::int64_t {};
enum class FixtureId : std::int64_t {};
enum class MatchId : std::int64_t {};
enum class ScheduleId : std::int64_t {};
enum class ComparisonId : std::int64_t {};

template <typename Id>
constexpr std::int64_t number_of(Id id) {
  return static_cast<std::int64_t>(id);
}

// A moment by the system's calendar. Bots' clocks never use it.
using Time = std::chrono::sys_time<std::chrono::milliseconds>;

inline Time time_now() { return std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now()); }

}  // namespace liga
