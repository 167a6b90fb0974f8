#include "blef/state.hpp"

#include <algorithm>

#include "liga/games/blef/protocol.hpp"

namespace liga::games::blef {

BlefState::BlefState(const Terms& terms, const Shuffler& shuffler, int leg)
    : terms_(terms), shuffler_(shuffler), leg_(leg), writer_(terms) {
  deal_next();
}

void BlefState::deal_next() {
  const int done = writer_.position().deals;
  if (done % kDealtAtOnce == 0) {
    for (int i = 0; i < std::min(kDealtAtOnce, terms_.deals - done); ++i)
      dealt_[i] = deal_hands(shuffler_, done + i + 1, leg_);
  }
  deal_.hands = dealt_[done % kDealtAtOnce];
}

void BlefState::tell(Seat seat, std::chrono::milliseconds time_left, std::string& out) {
  if (over_) return;
  const std::size_t own = index_of(seat);
  const Stacks& stacks = writer_.position().stacks;
  if (deal() == 1) put_greeting(out, terms_);
  deal_.told[own] = time_left;
  put_question(out, {deal_.hands[own], writer_.stake(), stacks[own], stacks[1 - own], time_left});
}

std::optional<RuleViolation> BlefState::answer(Seat seat, std::string_view line) {
  return read_reply(line, writer_.stake(), deal_.replies[index_of(seat)]);
}

void BlefState::advance() {
  const Position& position = writer_.position();
  if (forfeited_.none()) {
    deal_.ending = decide(deal_.hands, deal_.replies, position.stacks);
    before_ = position.stacks;
    writer_.add(deal_);
  }
  over_ = forfeited_.any() || position.deals == terms_.deals || at_risk(position.stacks) == Chips{0};
  if (!over_) deal_next();
}

}  // namespace liga::games::blef
