// The examples on the rules page, which the real rules decide.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "blef/blef.hpp"
#include "blef/display.hpp"
#include "liga/core/text.hpp"
#include "liga/games/blef/protocol.hpp"

namespace liga::games::blef {
namespace {

Json kinds_of_hand(Locale locale) {
  Json kinds = Json::array();
  for (const int digits : {555, 234, 377, 158}) {
    const Hand example = Hand::of(digits);
    int ways = 0;
    for (int number = 0; number < Hand::kCount; ++number) {
      if (Hand::numbered(number).kind() == example.kind()) ways += Hand::numbered(number).ways();
    }
    const std::string code = title_of(example).code;
    kinds.emplace_back(picture_of(example, locale))
        .update({{"kind", Message{code + ".name"}.text(locale)},
                 {"rule", Message{code + ".rule"}.text(locale)},
                 {"share", Message{"blef.hand.share", {{"count", (1000 * ways + Hand::kWays / 2) / Hand::kWays}}}.text(
                               locale)}});
  }
  return kinds;
}

// Plays a first deal in which a weak hand bids `stakes` times the stake, against a pair that would go to three stakes.
SettledDeal worked_deal(const Terms& terms, std::int64_t stakes) {
  Stacks stacks{terms.chips, terms.chips};
  const Chips stake = terms.stake_in(1, stacks);
  SettledDeal entry{.number = 1, .stake = stake, .cap = terms.chips};
  entry.deal.hands = {Hand::of(124), Hand::of(377)};
  entry.deal.replies = {Reply{{stakes * stake.count}, {0}}, Reply{{2 * stake.count}, stake}};
  entry.deal.ending = decide(entry.deal.hands, entry.deal.replies, stacks);
  entry.amount = settle(entry.deal, stacks);
  entry.after = stacks;
  return entry;
}

// Returns the lines that the second seat reads and writes in that deal, and its next question.
Json conversation_in(const Terms& terms, const SettledDeal& entry) {
  std::array<std::string, 3> told;
  put_greeting(told[0], terms);
  put_question(told[1], {entry.deal.hands[1], entry.stake, terms.chips, terms.chips, terms.time});
  put_question(told[2], {Hand::of(158), terms.stake_in(2, entry.after), entry.after[1], entry.after[0],
                         terms.time - std::chrono::milliseconds(1)});
  const Reply& reply = entry.deal.replies[1];
  return {{"greeting", trim(told[0])},
          {"question", trim(told[1])},
          {"answer", fmt::format("{} {}", reply.bid.count, reply.raise.count)},
          {"next", trim(told[2])}};
}

}  // namespace

Json rules_page(const Settings& settings, Locale locale) {
  const Terms terms = Terms::from(settings);
  const std::vector<std::string> names = {"A", "B"};
  // The examples need room for a raise.
  Terms roomy = terms;
  roomy.stake = std::min(terms.stake, Chips{terms.chips.count / 10});
  const SettledDeal called = worked_deal(roomy, 3);
  const auto say = [&](const char* code) {
    return Message{code,
                   {{"chips", terms.chips.count},
                    {"deals", terms.deals},
                    {"stake", std::min(terms.stake, terms.chips).count},
                    {"step", terms.stake_step.count},
                    {"every", terms.stake_every},
                    {"time", terms.time.count()},
                    {"win", terms.win_points},
                    {"draw", terms.draw_points}}}
        .text(locale);
  };
  return {{"kinds", kinds_of_hand(locale)},
          {"called", scene_of(called, names, locale)},
          {"bluffed", scene_of(worked_deal(roomy, 4), names, locale)},
          {"conversation", conversation_in(roomy, called)},
          {"stake_rule", say(terms.stake_step.count == 0 ? "blef.rules.stake_level" : "blef.rules.stake_rises")},
          {"match_rule", say("blef.rules.match")},
          {"clock_rule", say("blef.rules.clock")}};
}

}  // namespace liga::games::blef
