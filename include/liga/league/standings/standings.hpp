#pragma once

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "liga/league/leagues/leagues.hpp"
#include "liga/model/standing.hpp"
#include "liga/model/totals.hpp"

namespace liga::league {

// Names a league's season, or one of its rounds or ladders.
struct StandingsId {
  LeagueId league{};
  std::optional<SeriesId> series;
};

// A ranked table, as it stood at one moment.
struct RankedTable {
  // A table that is ranked by rating is in order of points per match until with_ratings() has sorted it.
  enum class Order { points, points_per_match, rating, knock_out, cup };

  std::vector<Standing> rows;
  Order order = Order::points;
  // The series that add up to each entrant's row. They differ between entrants in a season.
  std::map<EntrantId, std::vector<SeriesId>> series_of;
  // The points that each row of a knock-out adds to the season.
  std::map<EntrantId, Points> season_points;
  // The table's rounds that ended with fixtures unplayed, whether or not the organiser lets them count.
  std::vector<Series> incomplete_rounds;
  bool legs_share_luck = true;

  [[nodiscard]] bool is_ladder() const { return order == Order::points_per_match || order == Order::rating; }
  [[nodiscard]] bool is_knock_out() const { return order == Order::knock_out || order == Order::cup; }
  // Returns no series for an entrant that has played nothing here.
  [[nodiscard]] std::vector<SeriesId> series_for(EntrantId entrant) const;
};

// Breaking a tie reads every round of the tied entrants. Beyond this many rounds, a cache of taken_from_each() helps.
constexpr std::size_t kMostRoundsSummedAfresh = 20;
using TakenFromEach = std::function<std::map<EntrantId, PairTotals>(const RankedTable&, EntrantId)>;

RankedTable table_of(Database& database, const StandingsId& which, const TakenFromEach& cached = {});
// Returns only the rows of table_of().
std::vector<Standing> standings(Database& database, LeagueId league, std::optional<SeriesId> series = std::nullopt);
// Returns the season's rows without `round` and those after it. Call it inside a transaction.
std::vector<Standing> season_before(Database& database, const Series& round);

// Returns a sentence that says what decides the table's order.
Message order_in_words(const RankedTable& table);
// Returns a warning for the table's readers about each incomplete round, and about luck that legs do not share.
std::vector<Message> notices_of(const RankedTable& table);

// These two cover the matches that add up to an entrant's row. They return, by opponent, what the entrant took from
// that opponent and what that opponent took from it.
std::map<EntrantId, PairTotals> taken_from_each(Database& database, const RankedTable& table, EntrantId entrant);
std::map<EntrantId, Points> given_to_each(Database& database, const RankedTable& table, EntrantId entrant);

// Copies the season into the view `standings`, which is for people with the sqlite3 shell. Whatever changes the season
// calls this in the same transaction, except that play calls it only now and then.
void export_season(Database& database, LeagueId league);

// Rebuilds every table's sums from the stored results, and returns whether they were right before.
bool rebuild_tables(Database& database);

}  // namespace liga::league
