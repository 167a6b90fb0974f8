#include "blef/match.hpp"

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

std::optional<Offence> MatchState::answer(Seat seat, std::string_view line) {
  return read_reply(line, ledger_.stake(), deal_.replies[index_of(seat)]);
}

void MatchState::advance() {
  const Position& position = ledger_.position();
  if (forfeited_.none()) {
    deal_.ending = judge(deal_.hands, deal_.replies, position.stacks);
    ledger_.add(deal_);
  }
  over_ = forfeited_.any() || position.deals == terms_.deals || at_risk(position.stacks) == Chips{0};
  if (!over_) deal_next();
}

Outcome MatchState::outcome() const {
  Stacks scores = ledger_.position().stacks;
  if (forfeited_.any()) {
    for (std::size_t seat = 0; seat < 2; ++seat)
      scores[seat] = forfeited_[seat] ? Chips{0} : terms_.chips + terms_.chips;
  }
  const auto placing = [&](std::size_t seat) -> Placing {
    const Chips own = scores[seat];
    if (forfeited_[seat] || own < scores[1 - seat]) return {own.count, 0, Finish::loss};
    if (own == scores[1 - seat]) return {own.count, terms_.draw_points, Finish::draw};
    return {own.count, terms_.win_points, Finish::win};
  };
  return {ledger_.position().deals, {placing(0), placing(1)}};
}

}  // namespace liga::games::blef
