#pragma once

#include <optional>

#include "liga/league/leagues/calendar.hpp"
#include "liga/league/leagues/leagues.hpp"

namespace liga::league {

// Writes a time as ISO 8601, in UTC.
std::string iso_time(Time time);

// A league uses the site's time zone unless its settings name another.
void set_site_zone(Database& database, std::string_view zone);

Calendar calendar_of(Database& database, const Settings& settings);

std::optional<Time> deadline_of(const League& league);

bool is_past_deadline(const League& league, Time now);

}  // namespace liga::league
