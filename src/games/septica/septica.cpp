#include "septica/septica.hpp"

#include <nlohmann/json.hpp>

#include "septica/log_format.hpp"
#include "tricks/trials.hpp"
#include "turns/turn_rules.hpp"

namespace liga::games::septica {
namespace {

Json rules_page(const Settings& settings, Locale locale) {
  Json page = SepticaLogFormat(settings).example(locale);
  page.update({{"is_" + settings.word("mode"), true},
               {"always", settings.word("laps") == "always"},
               {"sevens", scene_of(cards_named("7c 7d 7h 7s"), locale)},
               {"counters", scene_of(cards_named("Th Ts Ah As"), locale)}});
  return page;
}

}  // namespace

Game game() {
  const auto style = [](const char* name, const Message& words) {
    return HouseBot{name, words, "bots/septica/house.cpp", "#define STYLE " + std::string(name) + "_move\n"};
  };
  return {
      .name = "septica",
      .settings = Terms::definitions(),
      .house_bots = {{"starter", Message{"septica.house.starter"}, "bots/septica/starter.cpp"},
                     style("classic", Message{"septica.house.classic"}),
                     style("random", Message{"septica.house.random"}),
                     style("searcher", Message{"septica.house.searcher"})},
      .first_opponents = {"random", "classic"},
      .make_rules = [](const Settings& settings) { return std::make_unique<TurnRules>(dealer_factory(settings)); },
      .make_log_format = [](const Settings& settings) { return std::make_unique<SepticaLogFormat>(settings); },
      .run_trials =
          [](const Settings& settings, const CandidatePlayer& candidate) {
            return tricks::run_trials(dealer_factory(settings), candidate);
          },
      .rules_page = rules_page,
      .demo_settings = {"deals=20"},
      .human_modes = {{"solo", {"deals=1", "mode=solo"}, 0b1, "classic"},
                      {"teams", {"deals=1", "mode=teams"}, 0b1, "classic"},
                      {"duel", {"deals=1", "mode=duel"}, 0b1, "classic"}},
  };
}

}  // namespace liga::games::septica
