#pragma once

#include <algorithm>

#include "liga/games/blef/protocol.hpp"

namespace liga::games::blef {

// How a trial moves the candidate's stack. The stack moves by no more than a real deal could move it.
enum class StackPath {
  level,  // It goes up and down by the stake.
  down,   // It falls to its last chip.
  up,     // It rises until the opponent has one chip.
  swing,  // It falls, then rises, and so on.
};

// A common misreading of the protocol. A probe alters the protocol to match one.
enum class Misreading {
  none,
  no_greeting,     // The first line is left out.
  greeting_again,  // The first line comes before every deal.
  six_numbers,     // The time left is left out.
  eight_numbers,   // One more number follows the time left.
  two_answers,     // Each question is answered twice.
  one_ahead,       // The next question is sent before this one is answered.
  all_at_once,     // Every question is sent at once, and only the first answer is awaited.
};

// A match for one seat, in which only the legality of each reply matters.
class TrialState final : public State {
 public:
  TrialState(const Terms& terms, StackPath path, Misreading misreading = Misreading::none)
      : terms_(terms),
        path_(path),
        misreading_(misreading),
        stacks_{terms.chips, terms.chips},
        losing_(path != StackPath::up) {}

  [[nodiscard]] bool over() const override {
    return forfeited_ || answered_ == (misreading_ == Misreading::all_at_once ? 1 : terms_.deals);
  }
  [[nodiscard]] int deal() const override { return answered_ + 1; }
  [[nodiscard]] Seats due() const override { return {0b1}; }
  void tell(Seat /*seat*/, std::chrono::milliseconds time_left, std::string& out) override {
    if (over()) return;
    const int ahead = misreading_ == Misreading::one_ahead ? 1 : 0;
    const int wanted = misreading_ == Misreading::all_at_once ? terms_.deals : deal() + ahead;
    while (std::ssize(stakes_) < wanted) ask(time_left, out);
  }

  std::optional<RuleViolation> answer(Seat /*seat*/, std::string_view line) override {
    Reply reply;
    return read_reply(line, stakes_[answered_], reply);
  }

  void forfeit(Seat /*seat*/) override { forfeited_ = true; }
  void advance() override {
    answered_once_ = misreading_ == Misreading::two_answers && !answered_once_;
    if (!forfeited_ && !answered_once_) ++answered_;
  }

  [[nodiscard]] MatchOutcome outcome() const override { return {answered_, {Placing{}}}; }
  std::string take_deals() override { return {}; }

 private:
  void ask(std::chrono::milliseconds time_left, std::string& out) {
    const int number = static_cast<int>(stakes_.size()) + 1;
    if (misreading_ == Misreading::greeting_again || (number == 1 && misreading_ != Misreading::no_greeting))
      put_greeting(out, terms_);
    // The second deal starts a run through every hand, since a shuffle could miss a rare one.
    const int in_run = number - 2;
    const Hand hand = in_run >= 0 && in_run < Hand::kCount ? Hand::numbered(in_run * 7 % Hand::kCount)
                                                           : deal_hands(shuffler_, number, 1)[0];
    const Chips stake = stakes_.emplace_back(terms_.stake_in(number, stacks_));
    put_question(out, {hand, stake, stacks_[0], stacks_[1], time_left});
    if (misreading_ == Misreading::six_numbers) out.replace(out.rfind(' '), std::string::npos, "\n");
    if (misreading_ == Misreading::eight_numbers) out.insert(out.size() - 1, " 1");
    move_chips(stake);
  }

  void move_chips(Chips stake) {
    constexpr Chips kLast{1};
    Chips& loser = stacks_[losing_ ? 0 : 1];
    Chips& winner = stacks_[losing_ ? 1 : 0];
    const Chips wanted = path_ == StackPath::level ? stake : std::max(stake, Chips{at_risk(stacks_).count / 2});
    const Chips amount = std::min(wanted, loser - kLast);
    loser = loser - amount;
    winner = winner + amount;
    if (path_ == StackPath::level || (path_ == StackPath::swing && amount == Chips{0})) losing_ = !losing_;
  }

  Terms terms_;
  StackPath path_;
  Misreading misreading_;
  KeyedShuffler shuffler_{Key::from_seed("drill")};
  Stacks stacks_;
  std::vector<Chips> stakes_;  // The stake of each question so far.
  int answered_ = 0;
  bool losing_;
  bool forfeited_ = false;
  bool answered_once_ = false;
};

}  // namespace liga::games::blef
