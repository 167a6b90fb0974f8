#include "leagues/zone_rules.hpp"

#include <sstream>

namespace liga::league {
namespace {

constexpr date::year kLastListedYear{2037};

// Returns how far a time lies after the listed day whose rules it follows.
date::days beyond_listed(std::chrono::seconds since_1970) {
  const date::sys_days day(date::floor<date::days>(since_1970));
  const date::year_month_day parts(day);
  if (parts.year() <= kLastListedYear) return {};
  for (date::year year = kLastListedYear;; --year) {
    const date::sys_days listed(year / parts.month() / parts.day());
    if (date::weekday(listed) == date::weekday(day)) return day - listed;
  }
}

}  // namespace

date::sys_info ZoneRules::at(date::sys_seconds moment) const {
  return zone_->get_info(moment - beyond_listed(moment.time_since_epoch()));
}

date::local_info ZoneRules::at(date::local_seconds time) const {
  return zone_->get_info(time - beyond_listed(time.time_since_epoch()));
}

date::local_seconds ZoneRules::to_local(date::sys_seconds moment) const {
  return date::local_seconds(moment.time_since_epoch() + at(moment).offset);
}

date::sys_seconds ZoneRules::to_utc(date::local_seconds time) const {
  const date::days beyond = beyond_listed(time.time_since_epoch());
  return zone_->to_sys(time - beyond, date::choose::earliest) + beyond;
}

std::string ZoneRules::format(const char* form, date::sys_seconds moment) const {
  const date::sys_info info = at(moment);
  std::ostringstream text;
  date::to_stream(text, form, to_local(moment), &info.abbrev, &info.offset);
  return text.str();
}

}  // namespace liga::league
