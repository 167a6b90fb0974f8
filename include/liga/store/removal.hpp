#pragma once

#include <vector>

#include "liga/model/ids.hpp"
#include "liga/store/database.hpp"

// Deletions and merges, which reach across many tables.
namespace liga::store {

// Deletes a league with its entrants, submissions, rounds and matches. Its blobs stay until they are next pruned.
void delete_league(Database& database, LeagueId league);

// Deletes an entrant and its submissions. It must have no seat and no entry in any series.
void delete_entrant(Database& database, EntrantId entrant);

// Gives `into` the submissions, comparisons and history of `from`.
void move_submissions(Database& database, EntrantId from, EntrantId into);
// Gives `into` the entry, the seats and the results that `from` has in a series. The caller then rebuilds the totals.
void move_results(Database& database, SeriesId series, EntrantId from, EntrantId into);
// Returns the series in which an entrant has an entry or a seat.
std::vector<SeriesId> series_entered(Database& database, EntrantId entrant);

}  // namespace liga::store
