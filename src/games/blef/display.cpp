#include "blef/display.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "blef/log_format.hpp"
#include "blef/state.hpp"

namespace liga::games::blef {
namespace {

std::string kind_of(const Hand& hand) { return std::string(name_of(hand.kind())); }

// Returns the code of the reason why the first hand beats the second.
std::string reason_for(const Hand& better, const Hand& worse) {
  if (better.kind() != worse.kind()) return kind_of(better);
  if (better.kind() == Hand::Kind::pair && better.cards()[1] == worse.cards()[1]) return "odd_card";
  return "higher_" + kind_of(better);
}

// Returns a text such as "377 pair of 7s".
std::string name_of(const Hand& hand, Locale locale) {
  return fmt::format("{} {}", hand.digits(), title_of(hand).text(locale));
}

// Returns a text such as "10 up to 30".
Message describe(const Reply& reply, Chips cap) {
  const Chips bid = reply.bid_within(cap);
  const Chips limit = reply.limit_within(cap);
  const char* code = bid == cap ? "blef.reply.all_in" : limit == bid ? "blef.reply.bid" : "blef.reply.limit";
  return {code, {{"bid", bid.count}, {"limit", limit.count}}};
}

// A bluff is a deal that the worse hand won without a showdown.
bool is_bluff(const Deal& deal) {
  const std::size_t winner = deal.ending == DealEnding::first_blind ? 0 : 1;
  return is_blind(deal.ending) && deal.hands[winner].strength() < deal.hands[1 - winner].strength();
}

// Says who won how much, and why.
Message describe_ending(const SettledDeal& entry, const std::vector<std::string>& names) {
  const Deal& deal = entry.deal;
  const auto seat = winner_of(deal.ending);
  if (!seat) return {"blef.outcome.tie"};
  const std::size_t winner = index_of(*seat);
  const std::size_t loser = 1 - winner;
  if (!is_blind(deal.ending)) {
    return {"blef.outcome.showdown",
            {{"name", names[winner]},
             {"amount", entry.amount.count},
             {"reason", reason_for(deal.hands[winner], deal.hands[loser])}}};
  }
  return {is_bluff(deal) ? "blef.outcome.bluff" : "blef.outcome.blind",
          {{"name", names[winner]},
           {"amount", entry.amount.count},
           {"bid", deal.replies[winner].bid_within(entry.cap).count},
           {"limit", deal.replies[loser].limit_within(entry.cap).count}}};
}

// Returns what both seats know about `seat`: its chips, and how they changed.
Json public_part_of(std::size_t seat, const SettledDeal& entry, const std::vector<std::string>& names) {
  const auto winner = winner_of(entry.deal.ending);
  const bool won = winner == seat_at(seat);
  return {{"seat", seat},
          {"name", names[seat]},
          {"won", won},
          {"chips", entry.after[seat].count},
          {"change", winner ? fmt::format("{}{}", won ? "+" : "−", entry.amount.count) : ""},
          {"hidden", true}};
}

Json full_part_of(std::size_t seat, const SettledDeal& entry, const std::vector<std::string>& names, Locale locale) {
  const Reply& reply = entry.deal.replies[seat];
  Json shown = public_part_of(seat, entry, names);
  shown.update(picture_of(entry.deal.hands[seat], locale));
  shown.update(
      {{"bid", reply.bid_within(entry.cap).count}, {"limit", reply.limit_within(entry.cap).count}, {"hidden", false}});
  return shown;
}

// A seat is never told the other's cards or reply, nor whether a deal came to a showdown.
Json scene_for(std::size_t viewer, const SettledDeal& entry, const std::vector<std::string>& names, Locale locale) {
  Json seats = Json::array();
  for (std::size_t seat = 0; seat < 2; ++seat)
    seats.push_back(seat == viewer ? full_part_of(seat, entry, names, locale) : public_part_of(seat, entry, names));
  const auto winner = winner_of(entry.deal.ending);
  const Message outcome =
      winner ? Message{"blef.outcome.unexplained", {{"name", names[index_of(*winner)]}, {"amount", entry.amount.count}}}
             : Message{"blef.outcome.tie"};
  return {{"stake", entry.stake.count}, {"seats", seats}, {"bluff", false}, {"outcome", outcome.text(locale)}};
}

// Nothing was bid or won in a deal that a fault cut short, so its scene has only the cards and the chips.
Json unfinished_scene(const UnfinishedDeal& deal, Chips stake, const Stacks& stacks, const DisplayOptions& options) {
  const std::array<Hand, 2> hands = deal_hands(KeyedShuffler(deal.key), deal.number, deal.leg);
  Json seats = Json::array();
  for (std::size_t seat = 0; seat < 2; ++seat) {
    const bool is_hidden = options.viewer && options.viewer->entrant != seat;
    Json& shown = seats.emplace_back(
        Json{{"seat", seat}, {"name", options.names[seat]}, {"chips", stacks[seat].count}, {"hidden", is_hidden}});
    if (!is_hidden) shown.update(picture_of(hands[seat], options.locale));
  }
  return {{"stake", stake.count}, {"seats", seats}, {"outcome", Message{"deal.unfinished"}.text(options.locale)}};
}

}  // namespace

Message title_of(const Hand& hand) { return {"blef.hand." + kind_of(hand), {{"rank", rank_of(hand.cards()[1])}}}; }

Json picture_of(const Hand& hand, Locale locale) {
  Json cards = Json::array();
  for (const Card card : hand.cards()) cards.push_back(rank_of(card));
  return {{"cards", cards}, {"title", title_of(hand).text(locale)}};
}

Json scene_of(const SettledDeal& entry, const std::vector<std::string>& names, Locale locale) {
  return {{"stake", entry.stake.count},
          {"seats", Json::array({full_part_of(0, entry, names, locale), full_part_of(1, entry, names, locale)})},
          {"bluff", is_bluff(entry.deal)},
          {"outcome", describe_ending(entry, names).text(locale)}};
}

// Both seats are told both stacks after every deal, so the bluffs are all that a viewer's report must leave out.
MatchReport BlefLogFormat::report(std::string_view deals, const DisplayOptions& options) const {
  const std::vector<std::string>& names = options.names;
  MatchReport report{{{terms_.chips.count}, {terms_.chips.count}},
                     options.headings({"deal", "stake", "bids", "bids", "chips", "outcome"})};
  for (const std::ptrdiff_t seat : {0, 1}) report.headings.insert(report.headings.begin() + 2 + 2 * seat, names[seat]);
  Highlights pots{"highlights.pots"};
  Highlights bluffs{"highlights.bluffs"};
  DealReader reader(terms_, deals);
  for (SettledDeal entry; reader.next(entry);) {
    const Deal& deal = entry.deal;
    for (std::size_t seat = 0; seat < 2; ++seat) report.curve[seat].push_back(entry.after[seat].count);
    if (const auto winner = winner_of(deal.ending)) {
      const Highlights::Deal won{entry.number, entry.amount.count, {index_of(*winner)}};
      pots.offer(won);
      if (!options.viewer && is_bluff(deal)) bluffs.offer(won);
    }
    if (!options.has_row(entry.number)) continue;
    report.rows.push_back(
        {std::to_string(entry.number), std::to_string(entry.stake.count), name_of(deal.hands[0], options.locale),
         describe(deal.replies[0], entry.cap).text(options.locale), name_of(deal.hands[1], options.locale),
         describe(deal.replies[1], entry.cap).text(options.locale),
         fmt::format("{}:{}", entry.after[0].count, entry.after[1].count),
         describe_ending(entry, names).text(options.locale)});
  }
  report.highlights = {std::move(pots), std::move(bluffs)};
  report.find_losses_in_curve("losses.chips");
  return report;
}

Json BlefLogFormat::scenes(std::string_view deals, const DisplayOptions& options) const {
  const auto& [names, range, viewer, locale, unfinished] = options;
  Json scenes = Json::array();
  DealReader reader(terms_, deals);
  SettledDeal entry{.after = {terms_.chips, terms_.chips}};
  while (reader.next(entry) && entry.number <= range.last) {
    if (entry.number < range.first) continue;
    scenes.push_back(viewer ? scene_for(viewer->entrant, entry, names, locale) : scene_of(entry, names, locale));
  }
  if (unfinished && unfinished->number >= range.first && unfinished->number <= range.last)
    scenes.push_back(
        unfinished_scene(*unfinished, terms_.stake_in(unfinished->number, entry.after), entry.after, options));
  return scenes;
}

// A person, like a bot, learns how the last deal went only from the chips.
Json BlefState::view(Seat seat, const std::vector<std::string>& names, Locale locale) const {
  const std::size_t own = index_of(seat);
  const Position& position = writer_.position();
  const std::int64_t change = position.deals == 0 ? 0 : (position.stacks[own] - before_[own]).count;
  const char* news = position.deals == 0 ? "blef.play.first"
                     : change > 0        ? "blef.play.won"
                     : change < 0        ? "blef.play.lost"
                                         : "blef.play.tie";
  Json view = {
      {"deal", over_ ? position.deals : deal()},
      {"deals", terms_.deals},
      {"name", names[own]},
      {"opponent", names[1 - own]},
      {"mine", position.stacks[own].count},
      {"theirs", position.stacks[1 - own].count},
      {"news", Message{news, {{"amount", std::abs(change)}}}.text(locale)},
      {"choices", over_ ? Json() : Json{{"stake", writer_.stake().count}, {"cap", at_risk(position.stacks).count}}}};
  view.update(picture_of(deal_.hands[own], locale));
  return view;
}

}  // namespace liga::games::blef
