#pragma once

#include <nlohmann/json.hpp>

#include <map>
#include <optional>
#include <string>

#include "liga/league/status/activity.hpp"
#include "liga/model/json.hpp"

// Reports the progress of the leagues' work to those who follow it live. Nothing that is reported to visitors depends
// on a league that is closed to them.
namespace liga::league {

enum class Audience { visitors, accounts };

struct LiveProgress {
  std::map<SeriesId, Json> series;
  Json queue;
  // This is set if a league is hidden from the audience. It changes when the other leagues do, and at no other time.
  std::optional<std::string> partial_state;
};

LiveProgress progress_for(Database& database, Audience audience);

// Returns text that changes whenever the part of `activity` that the audience may see changes.
std::string activity_for(Database& database, Audience audience, const Activity& activity);

// Returns whether any league is closed to visitors. If one is, a visitor must not be told which names and numbers are
// missing, since the rest could then be counted.
bool has_closed_league(Database& database);

}  // namespace liga::league
