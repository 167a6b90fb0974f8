#include "holdem/terms.hpp"

#include "liga/core/error.hpp"

namespace liga::games::holdem {

std::vector<Setting> Terms::definitions() {
  // Entries keep chips in an int, and a pot can hold eight bankrolls.
  constexpr Chips kMostChips = 100'000'000;
  const Terms usual;
  return {
      {.name = "rules",
       .meaning = "ordinary no-limit poker, or the dealer of the 2015 contest",
       .initial = "standard",
       .words = {"standard", "contest"}},
      {.name = "points",
       .meaning = "at a short table: from 8 for the first to 1 for the last, or 8, 7, 6 and so on",
       .initial = "spread",
       .words = {"spread", "top"}},
      {"seats", "the most bots at a table", static_cast<std::int64_t>(usual.seats), 2, 8},
      {"deals", "the most hands in a match", usual.deals, 1, 10000},
      {"small_blind", "the small blind; the big one is twice this", usual.small_blind, 1, kMostChips / 2},
      {"bankroll", "all that each bot has at the start", usual.bankroll, 2, kMostChips},
      {"buy_in", "how much of it a bot brings to the table at a time", usual.buy_in, 2, kMostChips},
      {"move_ms", "the time for each reply", usual.move.count(), 10, 10000},
      {"strikes", "the missed replies that put a bot offline", usual.strikes, 1, 1000},
      {"ponder_ms", "processor time between questions, for the whole match", usual.ponder.count(), 0, 600'000},
      {"register_ms", "the time to connect and register", usual.registration.count(), 100, 60000},
  };
}

Terms Terms::from(const Settings& settings) {
  using std::chrono::milliseconds;
  const Terms terms{.variant = settings.word("rules") == "standard" ? Variant::standard : Variant::contest,
                    .scoring = settings.word("points") == "spread" ? Scoring::spread : Scoring::top,
                    .seats = static_cast<std::size_t>(settings.number("seats")),
                    .deals = static_cast<int>(settings.number("deals")),
                    .small_blind = settings.number("small_blind"),
                    .bankroll = settings.number("bankroll"),
                    .buy_in = settings.number("buy_in"),
                    .move = milliseconds(settings.number("move_ms")),
                    .ponder = milliseconds(settings.number("ponder_ms")),
                    .registration = milliseconds(settings.number("register_ms")),
                    .strikes = static_cast<int>(settings.number("strikes"))};
  if (std::min(terms.bankroll, terms.buy_in) < terms.big_blind())
    throw UsageError(Message{"holdem.below_blind", {{"blind", terms.big_blind()}}});
  return terms;
}

}  // namespace liga::games::holdem
