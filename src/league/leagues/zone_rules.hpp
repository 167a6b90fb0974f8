#pragma once

#include <date/tz.h>

#include <string>

namespace liga::league {

// Converts between UTC and one time zone's clocks. The system's zone files list changes of the clocks only up to 2037,
// so a later day follows the same day of a listed year in which it falls on the same weekday. Any thread may use it.
class ZoneRules {
 public:
  // Throws std::runtime_error for an unknown zone.
  explicit ZoneRules(const std::string& name) : zone_(date::locate_zone(name)) {}

  // Of these two results, only the offsets, the abbreviations and the kind of fit hold for every year.
  [[nodiscard]] date::sys_info at(date::sys_seconds moment) const;
  [[nodiscard]] date::local_info at(date::local_seconds time) const;

  [[nodiscard]] date::local_seconds to_local(date::sys_seconds moment) const;
  // A time that the clocks show twice means the first. One that they skip means the moment of the change.
  [[nodiscard]] date::sys_seconds to_utc(date::local_seconds time) const;
  // `form` is as for strftime.
  [[nodiscard]] std::string format(const char* form, date::sys_seconds moment) const;

 private:
  const date::time_zone* zone_;
};

}  // namespace liga::league
