#include "blef/blef.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "blef/deal_lines.hpp"
#include "blef/match.hpp"
#include "blef/report.hpp"
#include "blef/scenes.hpp"
#include "blef/trials.hpp"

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
    return std::make_unique<MatchState>(terms_, shuffler, leg);
  }

  void write_deals(std::string_view deals, const Sink& sink) const override { write_deal_lines(terms_, deals, sink); }

  [[nodiscard]] std::string read_deals(const std::vector<std::string>& lines) const override {
    return read_deal_lines(terms_, lines);
  }

  [[nodiscard]] std::vector<std::vector<Move>> moves(std::string_view deals) const override {
    std::vector<std::vector<Move>> moves(2);
    LedgerReader reader(terms_, deals);
    for (LedgerEntry entry; reader.next(entry);) {
      for (std::size_t seat = 0; seat < 2; ++seat) {
        const Reply& reply = entry.deal.replies[seat];
        moves[seat].push_back({entry.deal.told[seat], fmt::format("{} {}", reply.bid.count, reply.raise.count)});
      }
    }
    return moves;
  }

  [[nodiscard]] MatchReport report(std::string_view deals, const std::vector<std::string>& names,
                                   DealRange range) const override {
    return make_report(terms_, deals, names, range);
  }

  // Both seats are told both stacks after every deal.
  [[nodiscard]] MatchReport report_for(std::string_view deals, const Viewer& /*viewer*/) const override {
    return make_report_of_chips(terms_, deals);
  }

  [[nodiscard]] Json scenes(std::string_view deals, const std::vector<std::string>& names, DealRange range,
                            Locale locale, const std::optional<Viewer>& viewer) const override {
    return make_scenes(terms_, deals, names, range, locale, viewer);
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
      .house_bots =
          {
              {"starter", "The one to copy: bids more with better cards", "bots/blef/starter.cpp"},
              {"timid", "Bids the stake, and follows a raise only with a strong hand", "bots/blef/timid.cpp"},
              {"caller", "Never raises, and follows almost any bid to a showdown", "bots/blef/caller.cpp"},
              {"bully", "Bids high with every hand", "bots/blef/bully.cpp"},
              {"counter", "Counts the hands that beat its own, and bids by the odds", "bots/blef/counter.cpp"},
              {"fox", "Bluffs, and learns what works from the changes in its chips", "bots/blef/fox.cpp"},
              {"master", "Plays the solution of a single deal, which nobody can beat by much", "bots/blef/master.cpp"},
          },
      .first_opponents = {"timid", "counter"},
      .make_rules = [](const Settings& settings) { return std::make_unique<BlefRules>(Terms::from(settings)); },
      .examine = [](const Settings& settings,
                    const Candidate& candidate) { return examine(Terms::from(settings), candidate); },
      .explain = [](const Settings& settings, Locale locale) { return explain_rules(Terms::from(settings), locale); },
      .human_modes = {{"duel", {"deals=20"}, 0b1, "fox"}},
  };
}

}  // namespace liga::games::blef
