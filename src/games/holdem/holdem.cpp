#include "holdem/holdem.hpp"

#include <nlohmann/json.hpp>

#include <numeric>

#include "holdem/rules.hpp"
#include "holdem/wire.hpp"
#include "liga/model/json.hpp"

namespace liga::games::holdem {

TableShape HoldemRules::table() const {
  TableShape table{.entrants = terms_.seats,
                   .legs = static_cast<int>(terms_.seats),
                   .entrant_at = std::vector<std::size_t>(terms_.seats),
                   .time_control = {TimeControl::Per::move, terms_.move, terms_.registration, terms_.ponder},
                   .win_points = 8,
                   .measure = "chips"};
  std::iota(table.entrant_at.begin(), table.entrant_at.end(), 0);
  return table;
}

Json HoldemRules::fields_of(const Dealt& dealt) const {
  const std::vector<Card> cards = cards_numbered(std::span(dealt).subspan(1));
  Json fields = {{"rotation", dealt[0]}, {"board", text_of(std::span(cards).first(5))}};
  for (std::size_t seat = 0; seat < terms_.seats; ++seat)
    fields["hole"].push_back(text_of(std::span(cards).subspan(5 + 2 * seat, 2)));
  return fields;
}

Dealt HoldemRules::dealt_in(const Json& line) const {
  return dealt_from(dealt_from({checked_integer<std::uint8_t>(line.at("rotation"))}, line.at("board")),
                    line.at("hole"));
}

Json HoldemRules::ending_of(const Dealer& dealer) const {
  const auto& own = static_cast<const HoldemDealer&>(dealer);
  const std::optional<Deal>& deal = own.deal();
  if (!deal) throw Damaged();
  Json fields = {{"button", deal->players().back().seat},
                 {"board_shown", deal->board().size()},
                 {"bets", Json(terms_.seats, 0)},
                 {"won", Json(terms_.seats, 0)}};
  for (const Player& player : deal->players()) {
    fields["bets"][player.seat] = player.bet;
    fields["won"][player.seat] = player.won;
  }
  for (std::size_t seat = 0; seat < terms_.seats; ++seat) fields["chips"].push_back(own.wealth(seat));
  return fields;
}

Game game() {
  return {
      .name = "holdem",
      .settings = Terms::definitions(),
      .repeat = 1,
      .house_bots = {{"starter", "The one to copy: raises with a pair, and calls small bets",
                      "bots/holdem/starter.cpp"},
                     {"caller", "Calls every bet", "bots/holdem/caller.cpp"},
                     {"rock", "Plays only big cards, and otherwise checks or folds", "bots/holdem/rock.cpp"},
                     {"equity", "Simulates its chance of winning, and weighs it against the pot's odds",
                      "bots/holdem/equity.cpp"}},
      .first_opponents = {"rock"},
      .make_rules = [](const Settings& settings) { return std::make_unique<HoldemRules>(Terms::from(settings)); },
      .examine = [](const Settings& settings,
                    const Candidate& candidate) { return examine(Terms::from(settings), candidate); },
      .explain = [](const Settings& settings, Locale locale) { return explain_rules(Terms::from(settings), locale); },
      .seats_setting = "seats",
      .limits = {.memory_mib = 512, .threads = 64, .scratch_mib = 50},
      .tcp = contest_network(),
      .packaging = Packaging{.executable = "game", .profile = "networked"},
      .demo_settings = {"deals=50", "fill=house"},
      .human_modes = {{"table", {"deals=20", "seats=6", "rules=standard"}, 0b1, "equity"},
                      {"heads_up", {"deals=20", "seats=2", "rules=standard"}, 0b1, "equity"}},
      .implied_in_old_logs = {{"points", "top"}},
  };
}

}  // namespace liga::games::holdem
