#include "liga/coach/coach.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "interview.hpp"
#include "liga/coach/master.hpp"
#include "tips.hpp"

namespace liga::coach {
namespace {

// Each hand is pooled with those of its kind up to `reach` places away.
std::vector<TypicalAmounts> typical_amounts(const Strategy& strategy, int reach) {
  const std::vector<Hand>& hands = hands_by_strength();
  std::vector<TypicalAmounts> typical(Hand::kCount);
  for (int place = 0; place < Hand::kCount; ++place) {
    std::vector<WeightedReply> choices;
    double pooled = 0;
    for (int near = std::max(place - reach, 0); near <= std::min(place + reach, Hand::kCount - 1); ++near) {
      if (hands[near].kind() != hands[place].kind()) continue;
      std::ranges::copy(strategy[hands[near].number()], std::back_inserter(choices));
      ++pooled;
    }
    std::ranges::sort(choices, {}, &WeightedReply::limit);
    double below = 0;
    for (const WeightedReply& choice : choices) {
      typical[place].bid += choice.chance * choice.bid / pooled;
      if (below < pooled / 2) typical[place].limit = choice.limit;
      below += choice.chance;
    }
  }
  return typical;
}

}  // namespace

Assessment assess(referee::Referee& referee, const games::Game& game, const Digest& program, const Settings& settings) {
  const auto terms = games::blef::Terms::from(Settings::of(game.settings, settings));
  const Answers answers = interview(referee, game, program, terms, Limits::from(settings));
  const Strategy strategy = strategy_of(answers);
  const StackDepth depth = StackDepth::of_first_deal(terms);
  const auto [value, error] = estimate(answers, depth);
  Assessment report{depth, static_cast<int>(answers.front().size()), varies(answers), value, error};
  report.leaks = make_tips(strategy, depth, find_leaks(strategy, depth, value));
  report.own = typical_amounts(strategy, 0);
  // Master bluffs with only some of several similar hands. That detail would hide the shape, so it is averaged out.
  report.master = typical_amounts(master_at(depth), 3);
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
    // clang-format off
    value["leaks"].push_back({
        {"cost", rounded(leak.cost, 5)}, {"message", leak.text(report.depth)}, {"kind", leak.kind},
        {"hands", leak.hands}, {"share", rounded(leak.share, 3)}, {"now", leak.now}, {"better", leak.better},
        {"bid", leak.tip.bid}, {"raise", leak.tip.raise}, {"one_in", leak.tip.one_in},
        {"gain", rounded(leak.gain, 5)}});
    // clang-format on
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

Assessment assessment_from(const Json& value) {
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
