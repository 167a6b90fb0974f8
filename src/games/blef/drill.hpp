#pragma once

#include "liga/games/blef/deal.hpp"
#include "liga/games/state.hpp"

namespace liga::games::blef {

// Where a drill takes the candidate's stack. It moves by no more than a real deal could move it.
enum class Course {
  level,  // up and down by the stake
  down,   // to its last chip
  up,     // until the opponent has one chip
  swing,  // down, then up, and so on
};

// How a drill bends the protocol, to suit one common misreading of it.
enum class Bend {
  none,
  no_greeting,     // the first line is left out
  greeting_again,  // the first line comes before every deal
  six_numbers,     // the time left is left out
  eight_numbers,   // one more number follows it
  two_answers,     // each question is answered twice
  one_ahead,       // the next question is sent before this one is answered
  all_at_once,     // every question is sent before the first answer, which alone is awaited
};

// A match for one seat, in which only the legality of each reply matters.
class Drill final : public State {
 public:
  Drill(const Terms& terms, Course course, Bend bend = Bend::none);

  [[nodiscard]] bool over() const override;
  [[nodiscard]] int deal() const override { return answered_ + 1; }
  [[nodiscard]] Seats due() const override { return {0b1}; }
  void tell(Seat seat, std::chrono::milliseconds time_left, std::string& out) override;
  std::optional<RuleViolation> answer(Seat seat, std::string_view line) override;
  void forfeit(Seat /*seat*/) override { forfeited_ = true; }
  void advance() override;
  [[nodiscard]] MatchOutcome outcome() const override { return {answered_, {Placing{}}}; }
  std::string take_deals() override { return {}; }

 private:
  void ask(std::chrono::milliseconds time_left, std::string& out);
  void move_chips(Chips stake);

  Terms terms_;
  Course course_;
  Bend bend_;
  KeyedShuffler shuffler_{Key::from_seed("drill")};
  Stacks stacks_;
  std::vector<Chips> stakes_;  // of each question so far
  int answered_ = 0;
  bool losing_;
  bool forfeited_ = false;
  bool answered_once_ = false;
};

}  // namespace liga::games::blef
