#pragma once

#include <nlohmann/json.hpp>

#include <map>
#include <optional>
#include <string>

#include "liga/league/status/activity.hpp"
#include "liga/model/json.hpp"

// How far the leagues' work has come, for those who follow it live. Nothing that is given for visitors depends on a
// league that is closed to them.
namespace liga::league {

enum class Audience { visitors, accounts };

struct LiveProgress {
  std::map<SeriesId, Json> series;
  Json queue;
  // If some league is hidden from the audience: a text that changes when the rest do, and at no other time.
  std::optional<std::string> partial_state;
};

LiveProgress progress_for(Database& database, Audience audience);

// A text that changes when the part of `activity` that the audience may see does.
std::string activity_for(Database& database, Audience audience, const Activity& activity);

// Whether any league is closed to visitors. If one is, a visitor is not told which names and numbers are missing, since
// the rest could be counted.
bool has_closed_league(Database& database);

}  // namespace liga::league
