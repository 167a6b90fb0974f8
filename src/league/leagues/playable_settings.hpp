#pragma once

#include "formats/format.hpp"
#include "liga/league/leagues/settings.hpp"

namespace liga::league {

// Throws UsageError unless a league with these complete settings could hold rounds of the game.
inline void expect_playable(const games::Game& game, const Settings& settings) {
  const std::int64_t seats = seats_in(game, settings);
  if (seats < 2) throw UsageError(Message{"league.no_rival", {{"setting", game.seats_setting}}});
  if (settings.number("cup_top") == 1) throw UsageError(Message{"league.cup_of_one"});
  const Format& format = format_of(settings);
  if (auto objection = format.objection_to(seats)) throw UsageError(std::move(*objection));
  if (format.is_knock_out() && game.fewest_entrants(settings) > 2 && game.house_bots.empty())
    throw UsageError(Message{"league.knock_out_needs_house"});
}

}  // namespace liga::league
