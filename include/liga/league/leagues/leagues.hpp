#pragma once

#include <optional>
#include <string>
#include <vector>

#include "liga/games/catalogue.hpp"
#include "liga/league/leagues/calendar.hpp"
#include "liga/league/leagues/settings.hpp"
#include "liga/model/league.hpp"
#include "liga/model/series.hpp"
#include "liga/model/totals.hpp"

// Looks up leagues, with their times, entrants and series.
//
// These rules hold for the whole module, unless a comment says otherwise. A function borrows the caller's Database,
// runs on the caller's thread, and makes its own transaction or joins the caller's. It throws UsageError for a wrong
// name or value, Refusal for a request that cannot be granted, and HostError if the database fails or an id is unknown.
// The structs that it returns are plain values, which the caller owns.
namespace liga::league {

class Database;

// A League from these functions has every setting, with defaults for those that were never stored.
std::vector<League> all_leagues(Database& database);
League league_by_id(Database& database, LeagueId id);
std::optional<League> find_league(Database& database, std::string_view name);
// Returns the league of that name or, with no name, the only league that is not archived.
League choose_league(Database& database, const std::optional<std::string>& name);
void expect_not_archived(const League& league);

// A league uses the site's time zone unless its settings name another.
void set_site_zone(Database& database, std::string_view zone);

Calendar calendar_of(Database& database, const Settings& settings);

std::optional<Time> deadline_of(const League& league);

bool is_past_deadline(const League& league, Time now);

// Returns a league's entrants, leaving out the house bots.
std::vector<Entrant> entrants_in(Database& database, LeagueId league);
Entrant entrant_by_id(Database& database, EntrantId id);
Entrant entrant_named(Database& database, LeagueId league, std::string_view name);
// Returns the name tidied, or throws UsageError if no entrant may have it.
std::string validated_entrant_name(std::string_view typed);
// Returns each active entrant that has a current submission, with that submission.
std::vector<SeatedEntrant> programs_in_play(Database& database, LeagueId league);

Series series_by_id(Database& database, SeriesId id);
// Returns the ladder or the practice that is played under the league's present rules.
Series present_series(Database& database, LeagueId league, Series::Kind kind);
// Returns the rounds, ladders and practices of every league that have not ended, oldest first.
std::vector<Series> open_series(Database& database);

// The amount of work that is waiting in all the leagues together.
struct Backlog {
  std::int64_t submissions = 0;
  std::int64_t fixtures = 0;
};
Backlog backlog(Database& database);
// Returns whether a fixture or an attempt at a milestone waits in any league that is not paused.
bool has_play_due(Database& database);
// The first is about the whole site. The second also counts the league's own pause.
bool is_paused(Database& database);
inline bool is_paused(Database& database, const League& league) { return league.paused || is_paused(database); }

}  // namespace liga::league
