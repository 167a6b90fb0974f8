#include "liga/league/matches.hpp"

#include <algorithm>

#include "liga/core/bytes.hpp"
#include "liga/core/signals.hpp"

namespace liga::league {

std::optional<StoredMatch> find_match(Database& database, MatchId id) {
  try {
    auto stored = store::load_match(database, id);
    if (stored)
      stored->match.rules =
          games::named(stored->match.game).seated(stored->match.rules, stored->match.result.bots.size());
    return stored;
  } catch (const Damaged&) {
    throw Refusal(Message{"log.damaged", {{"match", number_of(id)}}});
  }
}

void for_each_match(Database& database, store::MatchFilter filter, const std::function<void(const Listed&)>& visit) {
  for (std::vector<Listed> page; !(page = store::list_matches(database, filter)).empty();
       filter.after = page.back().id) {
    throw_if_interrupted();
    std::ranges::for_each(page, visit);
  }
}

}  // namespace liga::league
