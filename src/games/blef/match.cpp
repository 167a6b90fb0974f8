#include "blef/match.hpp"

#include <nlohmann/json.hpp>

#include "blef/wording.hpp"
#include "liga/games/blef/protocol.hpp"

namespace liga::games::blef {

MatchState::MatchState(const Terms& terms, const Shuffler& shuffler, int leg)
    : terms_(terms), shuffler_(shuffler), leg_(leg), ledger_(terms) {
  deal_next();
}

void MatchState::deal_next() {
  const int done = ledger_.position().deals;
  if (done % kDealtAtOnce == 0) {
    for (int i = 0; i < std::min(kDealtAtOnce, terms_.deals - done); ++i)
      dealt_[i] = deal_hands(shuffler_, done + i + 1, leg_);
  }
  deal_.hands = dealt_[done % kDealtAtOnce];
}

void MatchState::tell(Seat seat, std::chrono::milliseconds time_left, std::string& out) {
  if (over_) return;
  const std::size_t own = index_of(seat);
  const Stacks& stacks = ledger_.position().stacks;
  if (deal() == 1) put_greeting(out, terms_);
  deal_.told[own] = time_left;
  put_question(out, {deal_.hands[own], ledger_.stake(), stacks[own], stacks[1 - own], time_left});
}

std::optional<RuleViolation> MatchState::answer(Seat seat, std::string_view line) {
  return read_reply(line, ledger_.stake(), deal_.replies[index_of(seat)]);
}

void MatchState::advance() {
  const Position& position = ledger_.position();
  if (forfeited_.none()) {
    deal_.ending = judge(deal_.hands, deal_.replies, position.stacks);
    before_ = position.stacks;
    ledger_.add(deal_);
  }
  over_ = forfeited_.any() || position.deals == terms_.deals || at_risk(position.stacks) == Chips{0};
  if (!over_) deal_next();
}

// As for a bot, only the chips say how the last deal went.
Json MatchState::view(Seat seat, const std::vector<std::string>& names, Locale locale) const {
  const std::size_t own = index_of(seat);
  const Position& position = ledger_.position();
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
      {"title", title_of(deal_.hands[own]).text(locale)},
      {"news", Message{news, {{"amount", std::abs(change)}}}.text(locale)},
      {"choices", over_ ? Json() : Json{{"stake", ledger_.stake().count}, {"cap", at_risk(position.stacks).count}}}};
  for (const Card card : deal_.hands[own].cards()) view["cards"].push_back(rank_of(card));
  return view;
}

MatchOutcome MatchState::outcome() const {
  Stacks scores = ledger_.position().stacks;
  if (forfeited_.any()) {
    for (std::size_t seat = 0; seat < 2; ++seat)
      scores[seat] = forfeited_[seat] ? Chips{0} : terms_.chips + terms_.chips;
  }
  const auto placing = [&](std::size_t seat) -> Placing {
    const Chips own = scores[seat];
    if (forfeited_[seat] || own < scores[1 - seat]) return {own.count, 0, Finish::loss};
    if (own == scores[1 - seat]) return {own.count, static_cast<Points>(terms_.draw_points), Finish::draw};
    return {own.count, static_cast<Points>(terms_.win_points), Finish::win};
  };
  return {ledger_.position().deals, {placing(0), placing(1)}};
}

}  // namespace liga::games::blef
