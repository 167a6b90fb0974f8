#pragma once

#include <nlohmann/json.hpp>

#include <map>
#include <optional>
#include <set>
#include <string>

#include "liga/league/status/activity.hpp"
#include "liga/model/account.hpp"
#include "liga/model/json.hpp"

// Reports the progress of the leagues' work to those who follow it live. Nothing that is reported to a reader depends
// on a league that is closed to them.
namespace liga::league {

// The readers from whom the same leagues are hidden.
struct Audience {
  std::set<LeagueId> hidden;

  auto operator<=>(const Audience&) const = default;
};

Audience audience_of(Database& database, const std::optional<Account>& reader);
// Returns every audience that a visitor or an account is in now.
std::set<Audience> all_audiences(Database& database);

struct LiveProgress {
  std::map<SeriesId, Json> series;
  Json queue;
  // This is set if a league is hidden from the audience. It changes when the other leagues do, and at no other time.
  std::optional<std::string> partial_state;
};

LiveProgress progress_for(Database& database, const Audience& audience);

// Returns text that changes whenever the part of `activity` that the audience may see changes.
std::string activity_for(Database& database, const Audience& audience, const Activity& activity);

// Returns whether any league is closed to visitors. If one is, a visitor must not be told which names and numbers are
// missing, since the rest could then be counted.
bool has_closed_league(Database& database);

}  // namespace liga::league
