#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "liga/core/message.hpp"
#include "liga/model/ids.hpp"

// Reads and writes times as people type them. Functions throw UsageError, with the reason, for text that is ambiguous
// or wrong. The types are plain values that any thread may use.
namespace liga::league {

// The time between scheduled rounds. Days and months keep the local hour across daylight saving, and seconds are exact.
struct Period {
  enum class Unit { second, day, month };

  std::int64_t count = 1;
  Unit unit = Unit::day;

  // Reads text such as "week", "2 days" or "90m".
  static Period parse(std::string_view text);
};

// Dates and times in one time zone.
class Calendar {
 public:
  // `zone` is a name such as Europe/Warsaw, or empty for this machine's zone. Throws HostError if tzdata is missing.
  explicit Calendar(std::string_view zone);

  [[nodiscard]] const std::string& zone() const { return zone_; }

  // Reads ISO 8601, "2027-01-15 18:00", "15.01.2027 18:00", "friday 18:00" or "in 2h". The time may be in the past.
  [[nodiscard]] Time moment(std::string_view text, Time now) const;
  // Writes "Friday 2027-01-15 18:00 CET (Europe/Warsaw)", as a message or in English.
  [[nodiscard]] Message description_of(Time time) const;
  [[nodiscard]] std::string describe(Time time) const { return description_of(time).text(); }
  // These three write "Fri 15 Jan 2027, 18:00 CET", "18:00 CET" and "2027-01-15".
  [[nodiscard]] std::string say(Time time, Locale locale) const;
  [[nodiscard]] std::string clock_of(Time time) const;
  [[nodiscard]] std::string day_of(Time time) const;
  // Returns the earliest time after `after` that is `first` plus a whole number of periods.
  [[nodiscard]] Time next(Time first, Period period, Time after) const;

 private:
  std::string zone_;
};

std::vector<std::string> zone_names();

// Reads a date such as 15.01.2027, and returns it as "2027-01-15".
std::string parse_day(std::string_view text);
// Reads a date or a range, such as 1.02.2027-14.02.2027, and returns "2027-02-01" or "2027-02-01..2027-02-14". Every
// refusal shows the accepted forms.
std::string parse_days(std::string_view text);

// Writes a time as ISO 8601, in UTC.
std::string iso_time(Time time);

}  // namespace liga::league
