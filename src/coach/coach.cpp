#include "liga/coach/coach.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

#include "interview.hpp"
#include "leaks.hpp"
#include "liga/coach/master.hpp"
#include "liga/core/text.hpp"

namespace liga::coach {
namespace {

// Each hand is pooled with those of its kind up to `reach` places away.
std::vector<Habit> habits_of(const Strategy& strategy, int reach) {
  const std::vector<Hand>& hands = hands_by_strength();
  std::vector<Habit> habits(Hand::kCount);
  for (int place = 0; place < Hand::kCount; ++place) {
    std::vector<Choice> choices;
    double pooled = 0;
    for (int near = std::max(place - reach, 0); near <= std::min(place + reach, Hand::kCount - 1); ++near) {
      if (hands[near].kind() != hands[place].kind()) continue;
      std::ranges::copy(strategy[hands[near].number()], std::back_inserter(choices));
      ++pooled;
    }
    std::ranges::sort(choices, {}, &Choice::limit);
    double below = 0;
    for (const Choice& choice : choices) {
      habits[place].bid += choice.chance * choice.bid / pooled;
      if (below < pooled / 2) habits[place].limit = choice.limit;
      below += choice.chance;
    }
  }
  return habits;
}

// An amount as a program would write it.
std::string in_stakes(double stakes) {
  const double shown = rounded(stakes, 1);
  return shown == 0 ? "0" : shown == 1 ? "stake" : fmt::format("{:g} * stake", shown);
}

}  // namespace

std::string Tip::text(Locale locale) const {
  return Message{one_in == 1 ? "coach.tip.always" : "coach.tip.sometimes",
                 {{"bid", in_stakes(bid)}, {"raise", in_stakes(raise)}, {"times", one_in}}}
      .text(locale);
}

std::string Leak::habit(Depth depth, Locale locale) const {
  const std::string often = share > 0.95 ? "always" : share > 0.4 ? "often" : "sometimes";
  return Message{"coach.leak." + kind,
                 {{"hands", hands},
                  {"often", often},
                  {"now", in_stakes(1.0 * now / depth.stake)},
                  {"cost", decimal(cost, cost < 10 ? 2 : 1, locale)}}}
      .text(locale);
}

std::string Leak::text(Depth depth, Locale locale) const { return habit(depth, locale) + ' ' + tip.text(locale); }

Assessment assess(referee::Referee& referee, const games::Game& game, const Digest& program, const Settings& settings) {
  const auto terms = games::blef::Terms::from(Settings::of(game.settings, settings));
  const Answers answers = interview(referee, game, program, terms, Limits::from(settings));
  const Strategy strategy = strategy_of(answers);
  const Depth depth = Depth::of_first_deal(terms);
  const auto [value, error] = estimate(answers, depth);
  Assessment report{depth, static_cast<int>(answers.front().size()), varies(answers), value, error};
  report.leaks = find_leaks(strategy, depth, value);
  report.own = habits_of(strategy, 0);
  // Which of some like hands it bluffs with is a fine point that would hide the shape.
  report.master = habits_of(master_at(depth), 3);
  return report;
}

Json json_of(const Assessment& report) {
  Json value = {{"exploitability", rounded(report.exploitability, 5)},
                {"error", rounded(report.error, 5)},
                {"leaks", Json::array()},
                {"varies", report.varies},
                {"answers", report.answers},
                {"stake", report.depth.stake},
                {"chips", report.depth.cap}};
  for (const Leak& leak : report.leaks) {
    value["leaks"].push_back({{"cost", rounded(leak.cost, 5)},
                              {"message", leak.text(report.depth)},
                              {"kind", leak.kind},
                              {"hands", leak.hands},
                              {"share", rounded(leak.share, 3)},
                              {"now", leak.now},
                              {"better", leak.better},
                              {"bid", leak.tip.bid},
                              {"raise", leak.tip.raise},
                              {"one_in", leak.tip.one_in},
                              {"gain", rounded(leak.gain, 5)}});
  }
  for (std::size_t i = 0; i < report.own.size(); ++i) {
    value["hands"].push_back({{"hand", hands_by_strength()[i].digits()},
                              {"bid", rounded(report.own[i].bid, 2)},
                              {"limit", report.own[i].limit},
                              {"master_bid", rounded(report.master[i].bid, 2)},
                              {"master_limit", report.master[i].limit}});
  }
  return value;
}

Assessment report_from(const Json& value) {
  Assessment report{{value.at("stake"), value.at("chips")},
                    value.at("answers"),
                    value.at("varies"),
                    value.at("exploitability"),
                    value.at("error")};
  for (const Json& leak : value.at("leaks")) {
    const Tip tip{leak.at("bid"), leak.at("raise"), leak.at("one_in")};
    report.leaks.push_back({leak.at("kind"), leak.at("hands"), leak.at("share"), leak.at("now"), leak.at("better"),
                            leak.at("cost"), tip, leak.at("gain")});
  }
  for (const Json& hand : value.at("hands")) {
    report.own.push_back({hand.at("bid"), hand.at("limit")});
    report.master.push_back({hand.at("master_bid"), hand.at("master_limit")});
  }
  return report;
}

}  // namespace liga::coach
