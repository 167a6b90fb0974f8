#include "holdem/holdem.hpp"

#include "holdem/log_format.hpp"
#include "holdem/protocol.hpp"
#include "turns/turn_rules.hpp"

namespace liga::games::holdem {

Game game() {
  return {
      .name = "holdem",
      .settings = Terms::definitions(),
      .house_bots = {{"starter", Message{"holdem.house.starter"}, "bots/holdem/starter.cpp"},
                     {"caller", Message{"holdem.house.caller"}, "bots/holdem/caller.cpp"},
                     {"rock", Message{"holdem.house.rock"}, "bots/holdem/rock.cpp"},
                     {"equity", Message{"holdem.house.equity"}, "bots/holdem/equity.cpp"}},
      .first_opponents = {"rock"},
      .make_rules = [](const Settings& settings) { return std::make_unique<TurnRules>(dealer_factory(settings)); },
      .make_log_format = [](const Settings& settings) { return std::make_unique<HoldemLogFormat>(settings); },
      .run_trials = run_trials,
      .rules_page = rules_page,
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
