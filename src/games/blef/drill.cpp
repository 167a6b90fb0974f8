#include "blef/drill.hpp"

#include <algorithm>

#include "liga/games/blef/protocol.hpp"

namespace liga::games::blef {

Drill::Drill(const Terms& terms, Course course, Bend bend)
    : terms_(terms), course_(course), bend_(bend), stacks_{terms.chips, terms.chips}, losing_(course != Course::up) {}

bool Drill::over() const { return forfeited_ || answered_ == (bend_ == Bend::all_at_once ? 1 : terms_.deals); }

void Drill::tell(Seat /*seat*/, std::chrono::milliseconds time_left, std::string& out) {
  if (over()) return;
  const int ahead = bend_ == Bend::one_ahead ? 1 : 0;
  const int wanted = bend_ == Bend::all_at_once ? terms_.deals : deal() + ahead;
  while (std::ssize(stakes_) < wanted) ask(time_left, out);
}

std::optional<RuleViolation> Drill::answer(Seat /*seat*/, std::string_view line) {
  Reply reply;
  return read_reply(line, stakes_[answered_], reply);
}

void Drill::advance() {
  answered_once_ = bend_ == Bend::two_answers && !answered_once_;
  if (!forfeited_ && !answered_once_) ++answered_;
}

void Drill::ask(std::chrono::milliseconds time_left, std::string& out) {
  const int number = static_cast<int>(stakes_.size()) + 1;
  if (bend_ == Bend::greeting_again || (number == 1 && bend_ != Bend::no_greeting)) put_greeting(out, terms_);
  // The second deal starts a run through every hand, since a shuffle could miss a rare one.
  const int in_run = number - 2;
  const Hand hand = in_run >= 0 && in_run < Hand::kCount ? Hand::numbered(in_run * 7 % Hand::kCount)
                                                         : deal_hands(shuffler_, number, 1)[0];
  const Chips stake = stakes_.emplace_back(terms_.stake_in(number, stacks_));
  put_question(out, {hand, stake, stacks_[0], stacks_[1], time_left});
  if (bend_ == Bend::six_numbers) out.replace(out.rfind(' '), std::string::npos, "\n");
  if (bend_ == Bend::eight_numbers) out.insert(out.size() - 1, " 1");
  move_chips(stake);
}

void Drill::move_chips(Chips stake) {
  constexpr Chips kLast{1};
  Chips& loser = stacks_[losing_ ? 0 : 1];
  Chips& winner = stacks_[losing_ ? 1 : 0];
  const Chips wanted = course_ == Course::level ? stake : std::max(stake, Chips{at_risk(stacks_).count / 2});
  const Chips amount = std::min(wanted, loser - kLast);
  loser = loser - amount;
  winner = winner + amount;
  if (course_ == Course::level || (course_ == Course::swing && amount == Chips{0})) losing_ = !losing_;
}

}  // namespace liga::games::blef
