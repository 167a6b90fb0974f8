#include "bridge/bridge.hpp"

#include <fmt/core.h>

#include "bridge/log_format.hpp"
#include "tricks/trials.hpp"
#include "turns/turn_rules.hpp"

namespace liga::games::bridge {
namespace {

// Returns the starter, and a bot for each combination of a bidder and a card player.
std::vector<HouseBot> house_bots() {
  std::vector<HouseBot> bots = {{"starter", Message{"bridge.house.starter"}, "bots/bridge/starter.cpp"}};
  for (const char* bidder : {"random", "count", "sim"}) {
    for (const char* player : {"random", "thumb", "monte"}) {
      bots.emplace_back(fmt::format("{}-{}", bidder, player),
                        Message{"bridge.house", {{"bidder", bidder}, {"player", player}}}, "bots/bridge/house.cpp",
                        fmt::format("#define BIDDER {}_bid\n#define PLAYER {}_card\n", bidder, player));
    }
  }
  return bots;
}

}  // namespace

Game game() {
  return {
      .name = "bridge",
      .settings = Terms::definitions(),
      .house_bots = house_bots(),
      .first_opponents = {"random-random", "count-thumb"},
      .make_rules = [](const Settings& settings) { return std::make_unique<TurnRules>(dealer_factory(settings)); },
      .make_log_format = [](const Settings& settings) { return std::make_unique<BridgeLogFormat>(settings); },
      .run_trials =
          [](const Settings& settings, const CandidatePlayer& candidate) {
            return tricks::run_trials(dealer_factory(settings), candidate);
          },
      .rules_page = [](const Settings& settings, Locale locale) { return BridgeLogFormat(settings).example(locale); },
      .demo_settings = {"deals=4"},
      .human_modes = {{"cards", {"deals=1"}, 0b000001, "sim-monte"}, {"both", {"deals=1"}, 0b010001, "sim-monte"}},
  };
}

}  // namespace liga::games::bridge
