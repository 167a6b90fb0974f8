#include "blef/blef.hpp"

#include "blef/log_format.hpp"
#include "blef/state.hpp"

namespace liga::games::blef {
namespace {

class BlefRules final : public Rules {
 public:
  explicit BlefRules(const Terms& terms) : terms_(terms) {}

  [[nodiscard]] TableShape table() const override {
    return {.entrants = 2,
            .legs = 2,
            .entrant_at = {0, 1},
            .time_control = {TimeControl::Per::match, terms_.time},
            .win_points = terms_.win_points,
            .measure = "chips"};
  }

  [[nodiscard]] std::unique_ptr<State> start(const Shuffler& shuffler, int leg) const override {
    return std::make_unique<BlefState>(terms_, shuffler, leg);
  }

 private:
  Terms terms_;
};

}  // namespace

Game game() {
  return {
      .name = "blef",
      .settings = Terms::definitions(),
      .repeat = 5,
      .house_bots = {{"starter", Message{"blef.house.starter"}, "bots/blef/starter.cpp"},
                     {"timid", Message{"blef.house.timid"}, "bots/blef/timid.cpp"},
                     {"caller", Message{"blef.house.caller"}, "bots/blef/caller.cpp"},
                     {"bully", Message{"blef.house.bully"}, "bots/blef/bully.cpp"},
                     {"counter", Message{"blef.house.counter"}, "bots/blef/counter.cpp"},
                     {"fox", Message{"blef.house.fox"}, "bots/blef/fox.cpp"},
                     {"master", Message{"blef.house.master"}, "bots/blef/master.cpp"}},
      .first_opponents = {"timid", "counter"},
      .make_rules = [](const Settings& settings) { return std::make_unique<BlefRules>(Terms::from(settings)); },
      .make_log_format =
          [](const Settings& settings) { return std::make_unique<BlefLogFormat>(Terms::from(settings)); },
      .run_trials = run_trials,
      .rules_page = rules_page,
      .human_modes = {{"duel", {"deals=20"}, 0b1, "fox"}},
  };
}

}  // namespace liga::games::blef
