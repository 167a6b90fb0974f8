#include "rounds/cup_stages.hpp"

#include <algorithm>
#include <utility>

#include "formats/format.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/league/standings/cups.hpp"
#include "liga/league/standings/ratings.hpp"
#include "liga/league/standings/standings.hpp"
#include "liga/rating/knock_out.hpp"
#include "liga/store/series.hpp"
#include "liga/store/stages.hpp"
#include "liga/store/submissions.hpp"
#include "rounds/draw.hpp"

namespace liga::league {

void seed_cup(Database& database, const Series& round) {
  std::vector<SeatedEntrant> field = StageDraw(database, round).field();
  const SecretKey secret = round.secret.value_or(SecretKey());
  std::ranges::sort(field, {}, [&](const SeatedEntrant& seat) { return rating::lot_of(seat.entrant, secret); });
  const SeriesId ladder = present_series(database, round.league, Series::Kind::ladder).id;
  sort_by_rank(rated_table(database, {round.league, ladder}).rows, field);
  sort_by_rank(season_before(database, round), field);
  const std::int64_t top = round.settings.number("cup_top");
  for (std::int64_t place = 0; const auto& [entrant, submission] : field) {
    if ((top == 0 || place < top) && store::entrant(database, entrant).status != Entrant::Status::disqualified) {
      store::put_entry(database, round.id, {entrant, submission, place++});
    } else {
      store::delete_entry(database, round.id, entrant);
    }
  }
}

std::vector<std::vector<SeatedEntrant>> decide_ties(Database& database, const Series& round) {
  Cup cup = cup_of(database, round);
  // A disqualified entrant may lose a tie that another decision has just led it to.
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    for (const std::size_t tie : cup.bracket.ready()) {
      const std::optional<CupDecision> decision = cup.decision_for(tie);
      if (!decision) continue;
      store::add_cup_decision(database, round.id, *decision);
      cup.apply(*decision);
      has_changed = true;
    }
  }
  return tables_at(cup.bracket, cup.next_ties(), cup.seeds);
}

std::int64_t ties_to_come(Database& database, const Series& round, std::int64_t entrants) {
  // Every tie costs someone a life.
  const std::int64_t ties = format_of(round.settings).lives() * (entrants - 1);
  return std::max<std::int64_t>(ties - std::ssize(cup_of(database, round).plays), 0);
}

}  // namespace liga::league
