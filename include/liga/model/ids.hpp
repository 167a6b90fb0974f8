#pragma once

#include <chrono>
#include <cstdint>

namespace liga {

// Each kind of database row has an id type of its own, so that ids cannot be mixed up.
enum class AccountId : std::int64_t {};
enum class LeagueId : std::int64_t {};
enum class EntrantId : std::int64_t {};
enum class SubmissionId : std::int64_t {};
enum class SeriesId : std::int64_t {};
enum class FixtureId : std::int64_t {};
enum class MatchId : std::int64_t {};
enum class ScheduleId : std::int64_t {};
enum class ComparisonId : std::int64_t {};
enum class MilestoneId : std::int64_t {};

template <typename Id>
constexpr std::int64_t number_of(Id id) {
  return static_cast<std::int64_t>(id);
}

// A moment of the system's wall clock, which can jump. Bots' clocks never use it.
using Time = std::chrono::sys_time<std::chrono::milliseconds>;

inline Time time_now() { return std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now()); }

}  // namespace liga
