#include "liga/league/ladder/chosen_fixtures.hpp"

#include <algorithm>

#include "liga/league/games/known_games.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/league/standings/ratings.hpp"
#include "liga/store/fixtures.hpp"
#include "submissions/storing.hpp"

namespace liga::league {
namespace {

// The players are numbered as the table's rows.
rating::FieldState state_of(Database& database, const League& league, const Series& ladder, const RankedTable& table) {
  const games::Game& game = game_of(database, league);
  const games::TableShape shape = game.table(league.settings);
  TableOutcomes outcomes = outcomes_of(database, league.id, table);
  rating::FieldState state{.seats = shape.entrants, .legs = shape.legs, .strengths = fit_strengths(table, outcomes)};
  state.played = std::move(outcomes.groups);
  for (const std::vector<EntrantId>& lineup : store::unplayed_lineups(database, ladder.id)) {
    rating::Lineup& waiting = state.waiting.emplace_back();
    for (const EntrantId entrant : lineup) {
      const auto row = std::ranges::find(table.rows, entrant, &Standing::entrant);
      if (row != table.rows.end()) waiting.push_back(row - table.rows.begin());
    }
  }
  return state;
}

}  // namespace

rating::ChoiceGoal ladder_goal(const Settings& settings, std::int64_t entrants) {
  using Kind = rating::ChoiceGoal::Kind;
  return {entrants <= settings.number("ladder_all_pairs") ? Kind::even_play : Kind::clear_places,
          settings.number("ladder_repeat"), static_cast<double>(settings.number("ladder_margin"))};
}

bool queue_chosen_fixtures(Database& database, LeagueId id, std::int64_t wanted) {
  const Series ladder = present_series(database, id, Series::Kind::ladder);
  const std::int64_t waiting = ladder.planned - ladder.played - ladder.set_aside;
  if (!ladder.chooses || 2 * waiting >= wanted || ladder.settings.number("ladder_repeat") == 0) return false;
  const League league = league_by_id(database, id);
  const games::Game& game = game_of(database, league);
  const std::vector<SeatedEntrant> field = programs_in_play(database, id);
  const std::int64_t fewest = game.fewest_entrants(league.settings);
  if (league.archived || (std::ssize(field) < fewest && game.house_bots.empty())) return false;

  rating::ChoiceGoal goal = ladder_goal(league.settings, std::ssize(field));
  goal.repeat = ladder.settings.number("ladder_repeat");
  const RankedTable table = table_of(database, {id, ladder.id});
  const std::vector<rating::Lineup> chosen =
      choose_lineups(state_of(database, league, ladder, table), goal, wanted - waiting);
  for (const rating::Lineup& players : chosen) {
    std::vector<SeatedEntrant> seats;
    for (const std::size_t player : players)
      seats.push_back(*std::ranges::find(field, table.rows[player].entrant, &SeatedEntrant::entrant));
    // Some games need every seat to be taken.
    fill_with_house_bots(database, league, seats, fewest);
    store::queue_fixture(database, ladder.id, seats.front().entrant, seats);
  }
  return !chosen.empty();
}

}  // namespace liga::league
