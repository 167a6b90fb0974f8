#include "liga/league/leagues/league_time.hpp"

#include <fmt/chrono.h>

#include "liga/league/leagues/database.hpp"

namespace liga::league {

std::string iso_time(Time time) {
  return fmt::format("{:%Y-%m-%dT%H:%M:%SZ}",
                     fmt::gmtime(std::chrono::floor<std::chrono::seconds>(time).time_since_epoch().count()));
}

void set_site_zone(Database& database, std::string_view zone) {
  store::set_site_value(database, "time_zone", Calendar(zone).zone());
}

Calendar calendar_of(Database& database, const Settings& settings) {
  const std::string& own = settings.word("time_zone");
  return Calendar(own != "site" ? own : store::site_value(database, "time_zone").value_or(""));
}

std::optional<Time> deadline_of(const League& league) {
  const std::string& deadline = league.settings.word("deadline");
  return deadline == "none" ? std::nullopt : std::optional(Calendar("UTC").moment(deadline, Time()));
}

bool is_past_deadline(const League& league, Time now) { return now >= deadline_of(league).value_or(Time::max()); }

}  // namespace liga::league
