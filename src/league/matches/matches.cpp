#include "liga/league/matches/matches.hpp"

#include <algorithm>

#include "liga/core/bytes.hpp"
#include "liga/core/signals.hpp"
#include "liga/league/games/known_games.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/store/fixtures.hpp"
#include "liga/store/matches.hpp"

namespace liga::league {

std::optional<StoredMatch> find_match(Database& database, MatchId id) {
  try {
    auto stored = store::load_match(database, id);
    if (stored)
      stored->match.rules =
          game_of(database, stored->match.game).settings_for(stored->match.rules, stored->match.result.bots.size());
    return stored;
  } catch (const DamagedData&) {
    throw Refusal(Message{"log.damaged", {{"match", number_of(id)}}});
  }
}

std::vector<ListedMatch> list_matches(Database& database, const MatchFilter& filter) {
  return store::list_matches(database, filter);
}

void for_each_match(Database& database, MatchFilter filter, const std::function<void(const ListedMatch&)>& visit) {
  for (std::vector<ListedMatch> page; !(page = store::list_matches(database, filter)).empty();
       filter.after = page.back().id) {
    throw_if_interrupted();
    std::ranges::for_each(page, visit);
  }
}

std::vector<MatchId> legs_of(Database& database, FixtureId fixture) { return store::legs_of(database, fixture); }

std::vector<SetAside> fixtures_set_aside(Database& database, LeagueId league) {
  return store::fixtures_set_aside(database, league);
}

}  // namespace liga::league
