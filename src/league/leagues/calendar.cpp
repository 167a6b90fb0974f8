#include "liga/league/leagues/calendar.hpp"

#include <date/tz.h>
#include <fmt/chrono.h>
#include <fmt/core.h>

#include <array>
#include <cstdlib>
#include <regex>

#include "leagues/zone_rules.hpp"
#include "liga/core/error.hpp"
#include "liga/core/files.hpp"
#include "liga/core/names.hpp"
#include "liga/core/spelling.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"

namespace liga::league {
namespace {

using std::chrono::hours;
using std::chrono::minutes;
using std::chrono::seconds;

// A later year is taken for a typing mistake.
constexpr int kLastYear = 2099;

struct NamedUnit {
  std::string_view names;
  Period length;
};

constexpr std::array<NamedUnit, 6> kUnits = {{
    {" s sec secs second seconds ", {1, Period::Unit::second}},
    {" m min mins minute minutes ", {60, Period::Unit::second}},
    {" h hr hrs hour hours hourly ", {3600, Period::Unit::second}},
    {" d day days daily ", {1, Period::Unit::day}},
    {" w week weeks weekly ", {7, Period::Unit::day}},
    {" month months monthly ", {1, Period::Unit::month}},
}};

// The names of the days in English and Polish, starting from Sunday.
constexpr std::array<std::string_view, 7> kWeekdays = {
    " sun sunday niedziela ",      " mon monday poniedziałek poniedzialek ", " tue tues tuesday wtorek ",
    " wed wednesday środa sroda ", " thu thur thurs thursday czwartek ",     " fri friday piątek piatek ",
    " sat saturday sobota "};

[[noreturn]] void refuse(std::string_view text, const char* code, std::vector<Message::Argument> more = {}) {
  more.push_back({"typed", excerpt(text)});
  throw UsageError(Message{code, std::move(more)});
}

bool is_among(const std::string& word, std::string_view names) {
  return contains(names, " " + word + " ") && !contains(word, " ");
}

// Returns the groups if the whole text matches, and otherwise none. Long text is no date, and would be slow to match.
std::vector<std::string> match(const std::string& text, const char* pattern) {
  std::smatch groups;
  if (text.size() > 80 || !std::regex_match(text, groups, std::regex(pattern))) return {};
  return {groups.begin(), groups.end()};
}

int number(const std::string& digits) { return static_cast<int>(parse_integer(digits).value_or(0)); }

date::year_month_day date_from(const std::string& text) {
  std::vector<std::string> parts = match(text, R"((\d{4})[-./](\d\d?)[-./](\d\d?))");
  if (parts.empty()) {
    const std::vector<std::string> other = match(text, R"((\d\d?)([-./])(\d\d?)\2(\d{4}))");
    if (other.empty()) refuse(text, "time.not_date");
    const int first = number(other[1]);
    const int second = number(other[3]);
    const bool dotted = other[2] == ".";
    if (!dotted && first <= 12 && second <= 12 && first != second) {
      refuse(text, "time.which_month",
             {{"one", fmt::format("{}-{:02}-{:02}", other[4], second, first)},
              {"other", fmt::format("{}-{:02}-{:02}", other[4], first, second)}});
    }
    const bool month_first = !dotted && second > 12;
    parts = {"", other[4], other[month_first ? 1 : 3], other[month_first ? 3 : 1]};
  }
  const date::year_month_day day = date::year(number(parts[1])) / number(parts[2]) / number(parts[3]);
  if (!day.ok()) refuse(text, "time.not_day");
  if (day.year() < date::year(2000) || day.year() > date::year(kLastYear))
    refuse(text, "time.year", {{"last", kLastYear}});
  return day;
}

// Cuts a range into its first and last dates, and returns one date twice. The result is empty for any other text.
std::vector<std::string> ends_of_range(const std::string& text) {
  const std::string day = R"((\d{4}[-./]\d\d?[-./]\d\d?|\d\d?[-./]\d\d?[-./]\d{4}))";
  const std::string link = R"( *(?:\.\.|-|–|—| to | do ) *)";
  if (!match(text, day.c_str()).empty()) return {text, text};
  if (const auto whole = match(text, (day + link + day).c_str()); !whole.empty()) return {whole[1], whole[2]};
  // Poles write a shared month or year only once, as in 1-14.02.2027 and 25.01-7.02.2027.
  const auto parts = match(text, (R"((\d\d?)(?:(\.\d\d?)\.?)?)" + link + R"((\d\d?(\.\d\d?)(\.\d{4})))").c_str());
  if (parts.empty()) return {};
  return {parts[1] + (parts[2].empty() ? parts[4] : parts[2]) + parts[5], parts[3]};
}

// "in" is followed by one or more amounts, such as "1h 30m".
seconds delay_from(std::string_view typed, std::string rest) {
  seconds delay{};
  for (std::vector<std::string> parts; !(parts = match(rest, R"((\d{1,6}) ?([a-z]+) ?(?:and )?(.*))")).empty();
       rest = parts[3]) {
    const Period period = Period::parse(parts[1] + parts[2]);
    if (period.unit == Period::Unit::month) refuse(typed, "time.months");
    delay += period.count * (period.unit == Period::Unit::day ? hours(24) : seconds(1));
  }
  if (!rest.empty() || delay > date::years(10)) refuse(typed, "time.not_delay");
  return delay;
}

seconds time_of_day(std::string_view typed, const std::vector<std::string>& parts) {
  int hour = number(parts[2]);
  const bool twelve_hour = !parts[5].empty();
  if ((twelve_hour ? hour < 1 || hour > 12 : hour > 23) || number(parts[3]) > 59 || number(parts[4]) > 59)
    refuse(typed, "time.not_hour");
  if (twelve_hour) hour = hour % 12 + (parts[5] == "pm" ? 12 : 0);
  return hours(hour) + minutes(number(parts[3])) + seconds(number(parts[4]));
}

// A weekday, or no day at all, means the next time that comes.
date::local_days day_from(const std::string& word, seconds time, date::local_seconds now) {
  const auto today = date::floor<date::days>(now);
  if (is_among(word, " today dziś dzis dzisiaj ")) return today;
  if (is_among(word, " tomorrow jutro ")) return today + date::days(1);
  const auto soonest = today + date::days(today + time > now ? 0 : 1);
  if (word.empty()) return soonest;
  for (unsigned weekday = 0; weekday < kWeekdays.size(); ++weekday) {
    if (is_among(word, kWeekdays[weekday])) return soonest + (date::weekday(weekday) - date::weekday(soonest));
  }
  return date::local_days(date_from(word));
}

// Returns a zone's own name for a name that is a link to it, such as UTC or Europe/Bratislava.
std::string canonical_zone(const fs::path& name) {
  const fs::path folder = "/usr/share/zoneinfo";
  std::error_code error;
  const fs::path real = fs::canonical(folder / name, error);
  return error ? name : real.lexically_relative(folder);
}

// The library ignores TZ. A machine whose zone is missing or unknown, as in many containers, uses UTC.
std::string machines_zone() {
  const char* named = std::getenv("TZ");
  try {
    if (named == nullptr || *named == '\0') return canonical_zone(date::current_zone()->name());
    return date::locate_zone(canonical_zone(named + (*named == ':' ? 1 : 0)))->name();
  } catch (const std::runtime_error&) {
    return canonical_zone("UTC");
  }
}

std::string zone_named(std::string_view name) {
  try {
    if (name.empty()) return machines_zone();
    const std::string real = ascii_lower(canonical_zone(ascii_lower(name) == "utc" ? "UTC" : name));
    for (const date::time_zone& zone : date::get_tzdb().zones) {
      if (ascii_lower(zone.name()) == real) return zone.name();
      if (ascii_lower(zone.name()).ends_with("/" + ascii_lower(name)))
        throw UsageError(did_you_mean("time zone", name, zone.name()));
    }
  } catch (const UsageError&) {
    throw;
  } catch (const std::runtime_error& error) {
    throw HostError(Message{"time.no_zones", {{"cause", message_of(error)}}});
  }
  throw UsageError(no_such("time zone", name, zone_names()));
}

}  // namespace

Period Period::parse(std::string_view text) {
  const std::vector<std::string> parts = match(ascii_lower(trim(text)), R"((\d{1,6})? ?([a-z]+))");
  for (const NamedUnit& unit : kUnits) {
    if (parts.empty() || !is_among(parts[2], unit.names)) continue;
    const Period period{unit.length.count * (parts[1].empty() ? 1 : number(parts[1])), unit.length.unit};
    if (period.count > 0 && (period.unit == Unit::second || period.count <= (period.unit == Unit::day ? 3660 : 120)))
      return period;
  }
  refuse(text, "time.not_period");
}

Calendar::Calendar(std::string_view zone) : zone_(zone_named(zone)) {}

Time Calendar::moment(std::string_view text, Time now) const {
  std::string typed = name_key(text);
  if (typed == "now") return now;
  if (typed.starts_with("in ")) return now + delay_from(text, typed.substr(3));
  // Poles write 18.00.
  if (const auto dotted = match(typed, R"((.* \d\d?)\.(\d\d))"); !dotted.empty()) typed = dotted[1] + ":" + dotted[2];
  if (const auto named = match(typed, "(.*) ([a-z]{3,5})"); !named.empty() && named[2] != "utc") {
    const Time meant = moment(named[1], now);
    if (ascii_lower(ZoneRules(zone_).at(date::floor<seconds>(meant)).abbrev) == named[2]) return meant;
  }
  const std::vector<std::string> parts = match(
      typed,
      R"((?:(?:next |on )?(\S+?),?(?:t| | at | o ))?(\d\d?)(?=:| ?[ap]m)(?::(\d\d))?(?::(\d\d)(?:[.,]\d+)?)? ?([ap]m)? ?(z|utc|([-+])(\d\d):?(\d\d)?)?)");
  if (parts.empty()) refuse(text, "time.not_moment");
  const ZoneRules zone(zone_);
  const seconds time = time_of_day(text, parts);
  if (!parts[6].empty()) {
    if (number(parts[8]) > 14 || number(parts[9]) > 59) refuse(text, "time.offset");
    const minutes offset = (parts[7] == "-" ? -1 : 1) * (hours(number(parts[8])) + minutes(number(parts[9])));
    const date::local_seconds there(date::floor<seconds>(now).time_since_epoch() + offset);
    return Time((day_from(parts[1], time, there) + time - offset).time_since_epoch());
  }
  const date::local_seconds local = day_from(parts[1], time, zone.to_local(date::floor<seconds>(now))) + time;
  const int fit = zone.at(local).result;
  if (fit == date::local_info::nonexistent) refuse(text, "time.skipped", {{"zone", zone_}});
  if (fit == date::local_info::ambiguous) refuse(text, "time.twice", {{"zone", zone_}});
  return zone.to_utc(local);
}

Message Calendar::description_of(Time time) const {
  const auto moment = date::floor<seconds>(time);
  const bool whole_minute = moment == date::floor<minutes>(moment);
  const auto part = [&](const char* form) { return ZoneRules(zone_).format(form, moment); };
  return {"time.description",
          {{"weekday", part("%A")},
           {"year", part("%Y")},
           {"month", part("%m")},
           {"day", part("%d")},
           {"clock", part(whole_minute ? "%R %Z" : "%T %Z")},
           {"zone", zone_}}};
}

std::string Calendar::clock_of(Time time) const { return ZoneRules(zone_).format("%R %Z", date::floor<seconds>(time)); }

std::string Calendar::say(Time time, Locale locale) const {
  const auto day = date::floor<date::days>(ZoneRules(zone_).to_local(date::floor<seconds>(time)));
  const date::year_month_day parts(day);
  return Message{"time.moment",
                 {{"weekday", date::weekday(day).iso_encoding()},
                  {"day", unsigned{parts.day()}},
                  {"month", unsigned{parts.month()}},
                  {"year", int{parts.year()}},
                  {"clock", clock_of(time)}}}
      .text(locale);
}

std::string Calendar::day_of(Time time) const { return ZoneRules(zone_).format("%F", date::floor<seconds>(time)); }

Time Calendar::next(Time first, Period period, Time after) const {
  if (first > after) return first;
  if (period.unit == Period::Unit::second)
    return first + ((after - first) / seconds(period.count) + 1) * seconds(period.count);
  const ZoneRules zone(zone_);
  const auto whole_seconds = date::floor<seconds>(first);
  const auto local = zone.to_local(whole_seconds);
  const auto first_day = date::floor<date::days>(local);
  for (auto steps = static_cast<int>(period.count);; steps += static_cast<int>(period.count)) {
    date::local_days day = first_day + date::days(steps);
    if (period.unit == Period::Unit::month) {
      const date::year_month_day later = date::year_month_day(first_day) + date::months(steps);
      day = later.ok() ? date::local_days(later) : date::local_days(later.year() / later.month() / date::last);
    }
    const Time candidate = zone.to_utc(day + (local - first_day)) + (first - whole_seconds);
    if (candidate > after) return candidate;
  }
}

std::vector<std::string> zone_names() {
  std::vector<std::string> names;
  for (const date::time_zone& zone : date::get_tzdb().zones) names.push_back(zone.name());
  return names;
}

std::string parse_day(std::string_view text) { return date::format("%F", date_from(std::string(trim(text)))); }

std::string parse_days(std::string_view text) {
  const std::string typed(trim(text));
  try {
    const std::vector<std::string> ends = ends_of_range(typed);
    if (ends.empty()) refuse(typed, "time.not_days");
    const std::string first = parse_day(ends.front());
    const std::string last = parse_day(ends.back());
    if (first > last) refuse(typed, "time.backwards");
    return ends.front() == typed ? first : first + ".." + last;
  } catch (const UsageError& error) {
    throw UsageError(Message{"time.forms_of_days", {{"cause", error.message()}}});
  }
}

std::string iso_time(Time time) {
  return fmt::format("{:%Y-%m-%dT%H:%M:%SZ}",
                     fmt::gmtime(std::chrono::floor<std::chrono::seconds>(time).time_since_epoch().count()));
}

}  // namespace liga::league
