#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "liga/core/message.hpp"
#include "liga/model/ids.hpp"

// Times as people type them. Everything here throws UsageError, with the reason, for text that it cannot be sure of.
namespace liga::league {

// So many days, weeks or months keep the local hour across daylight saving. Shorter periods are exact.
struct Period {
  enum class Unit { second, day, month };

  std::int64_t count = 1;
  Unit unit = Unit::day;

  // "week", "2 days", "90m".
  static Period parse(std::string_view text);
};

class Calendar {
 public:
  // A name such as Europe/Warsaw. Empty means this machine's zone.
  explicit Calendar(std::string_view zone);

  [[nodiscard]] const std::string& zone() const { return zone_; }

  // ISO 8601, "2027-01-15 18:00", "15.01.2027 18:00", "friday 18:00" or "in 2h". It may be in the past.
  [[nodiscard]] Time moment(std::string_view text, Time now) const;
  // "Friday 2027-01-15 18:00 CET (Europe/Warsaw)".
  [[nodiscard]] std::string describe(Time time) const;
  // "Fri 15 Jan 2027, 18:00 CET", and the end of that.
  [[nodiscard]] std::string say(Time time, Locale locale) const;
  [[nodiscard]] std::string clock_of(Time time) const;
  // "2027-01-15".
  [[nodiscard]] std::string day_of(Time time) const;
  // The first of `first` and the moments whole periods after it that is later than `after`.
  [[nodiscard]] Time next(Time first, Period period, Time after) const;

 private:
  std::string zone_;
};

std::vector<std::string> zone_names();

// A date in any of those ways, as "2027-01-15".
std::string parse_day(std::string_view text);

}  // namespace liga::league
