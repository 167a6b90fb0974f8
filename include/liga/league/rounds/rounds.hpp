#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "liga/league/leagues/leagues.hpp"

namespace liga::league {

struct RoundOptions {
  std::optional<std::int64_t> repeat;  // the league's setting if not given
  std::optional<std::string> seed;     // the secret is random if no seed is given
  bool friendly = false;
  std::optional<CupChoice> cup{};
  bool scheduled = false;  // with too few entrants, a scheduled round is recorded as cancelled and not refused
};

// Returns the league's settings as they would be in that cup. Throws UsageError if the league cannot hold it.
Settings cup_settings(Database& database, const League& league, const CupChoice& cup);

// Queues a round of the submissions that are current now, or that are now waiting to be checked and pass.
Series start_round(Database& database, LeagueId league, const RoundOptions& options);

std::vector<Series> rounds_of(Database& database, LeagueId league);
Series round_numbered(Database& database, LeagueId league, std::int64_t number);

// Stops an open round. The fixtures that it has played can still be seen, but do not count.
void cancel_round(Database& database, SeriesId round);
// Takes a round out of the season, stopping it if it is open.
void annul_round(Database& database, SeriesId round);
// Undoes a cancellation or an annulment, if there was one. A round that was stopped plays on from where it was.
void restore_round(Database& database, SeriesId id);
// A round that ends with fixtures set aside stays out of the season. This lets it count as it is.
void accept_incomplete_round(Database& database, SeriesId id);
// Queues again the fixtures of a round, ladder or practice that were set aside, and returns how many there are.
std::int64_t retry_set_aside(Database& database, SeriesId series);

// Returns those who sat a round out, with the points that each got for it.
std::map<EntrantId, std::int64_t> byes_in(Database& database, SeriesId round);

// Returns a round's secret only once the round has ended.
std::optional<SecretKey> published_secret(const Series& round);

}  // namespace liga::league
