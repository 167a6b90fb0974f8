#include "blef/scenes.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "blef/wording.hpp"
#include "liga/core/text.hpp"
#include "liga/games/blef/protocol.hpp"

namespace liga::games::blef {
namespace {

Json picture_of(const Hand& hand, Locale locale) {
  Json cards = Json::array();
  for (const Card card : hand.cards()) cards.push_back(rank_of(card));
  return {{"cards", cards}, {"title", title_of(hand).text(locale)}};
}

// What both seats know of one: its chips, and how they changed.
Json public_part_of(std::size_t seat, const LedgerEntry& entry, const std::vector<std::string>& names) {
  const auto winner = winner_of(entry.deal.ending);
  const bool won = winner == seat_at(seat);
  return {{"seat", seat},
          {"name", names[seat]},
          {"won", won},
          {"chips", entry.after[seat].count},
          {"change", winner ? fmt::format("{}{}", won ? "+" : "−", entry.amount.count) : ""},
          {"hidden", true}};
}

Json whole_of(std::size_t seat, const LedgerEntry& entry, const std::vector<std::string>& names, Locale locale) {
  const Reply& reply = entry.deal.replies[seat];
  Json shown = public_part_of(seat, entry, names);
  shown.update(picture_of(entry.deal.hands[seat], locale));
  shown.update(
      {{"bid", reply.bid_within(entry.cap).count}, {"limit", reply.limit_within(entry.cap).count}, {"hidden", false}});
  return shown;
}

Json scene_of(const LedgerEntry& entry, const std::vector<std::string>& names, Locale locale) {
  return {{"stake", entry.stake.count},
          {"seats", Json::array({whole_of(0, entry, names, locale), whole_of(1, entry, names, locale)})},
          {"bluff", is_bluff(entry.deal)},
          {"outcome", explain(entry, names).text(locale)}};
}

// A seat is never told the other's cards or reply, nor whether a deal came to a showdown.
Json scene_for(std::size_t viewer, const LedgerEntry& entry, const std::vector<std::string>& names, Locale locale) {
  Json seats = Json::array();
  for (std::size_t seat = 0; seat < 2; ++seat)
    seats.push_back(seat == viewer ? whole_of(seat, entry, names, locale) : public_part_of(seat, entry, names));
  const auto winner = winner_of(entry.deal.ending);
  const Message outcome =
      winner ? Message{"blef.outcome.unexplained", {{"name", names[index_of(*winner)]}, {"amount", entry.amount.count}}}
             : Message{"blef.outcome.tie"};
  return {{"stake", entry.stake.count}, {"seats", seats}, {"bluff", false}, {"outcome", outcome.text(locale)}};
}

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

// The first deal of a match in which a weak hand bids `stakes` against a pair that would go to three.
LedgerEntry worked_deal(const Terms& terms, std::int64_t stakes) {
  Stacks stacks{terms.chips, terms.chips};
  const Chips stake = terms.stake_in(1, stacks);
  LedgerEntry entry{.number = 1, .stake = stake, .cap = terms.chips};
  entry.deal.hands = {Hand::of(124), Hand::of(377)};
  entry.deal.replies = {Reply{{stakes * stake.count}, {0}}, Reply{{2 * stake.count}, stake}};
  entry.deal.ending = judge(entry.deal.hands, entry.deal.replies, stacks);
  entry.amount = settle(entry.deal, stacks);
  entry.after = stacks;
  return entry;
}

// The second seat's side of that deal, and the question after it.
Json conversation_in(const Terms& terms, const LedgerEntry& entry) {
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

Json make_scenes(const Terms& terms, std::string_view deals, const std::vector<std::string>& names, DealRange range,
                 Locale locale, const std::optional<Viewer>& viewer) {
  Json scenes = Json::array();
  LedgerReader reader(terms, deals);
  for (LedgerEntry entry; reader.next(entry) && entry.number <= range.last;) {
    if (entry.number < range.first) continue;
    scenes.push_back(viewer ? scene_for(viewer->entrant, entry, names, locale) : scene_of(entry, names, locale));
  }
  return scenes;
}

Json explain_rules(const Terms& terms, Locale locale) {
  const std::vector<std::string> names = {"A", "B"};
  // The examples need room for a raise.
  Terms roomy = terms;
  roomy.stake = std::min(terms.stake, Chips{terms.chips.count / 10});
  const LedgerEntry called = worked_deal(roomy, 3);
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
