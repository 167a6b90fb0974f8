#pragma once

#include <functional>
#include <memory>

#include "liga/games/state.hpp"

namespace liga::games {

// One seat's part of a match, for a trial. `others` answers for the rest, given all that they were sent since their
// last.
class SingleSeatTrial final : public State {
 public:
  using Others = std::function<std::string(Seat seat, const std::string& input)>;

  SingleSeatTrial(std::unique_ptr<State> match, Seat own, Others others);

  [[nodiscard]] bool over() const override { return forfeited_ || match_->over(); }
  [[nodiscard]] int deal() const override { return match_->deal(); }
  [[nodiscard]] Seats due() const override { return Seats().set(index_of(own_)); }
  void tell(Seat seat, std::chrono::milliseconds time_left, std::string& out) override {
    match_->tell(seat, time_left, out);
  }
  std::optional<RuleViolation> answer(Seat seat, std::string_view line) override;
  bool excuse(Seat seat) override;
  void forfeit(Seat /*seat*/) override { forfeited_ = true; }
  void advance() override;
  [[nodiscard]] MatchOutcome outcome() const override { return match_->outcome(); }
  std::string take_deals() override { return match_->take_deals(); }

  // These let a trial be stricter than a match.
  std::function<std::optional<RuleViolation>(std::string_view line)> vet;
  std::function<bool()> may_excuse;

 private:
  void play_others();

  std::unique_ptr<State> match_;
  Seat own_;
  Others others_;
  bool forfeited_ = false;
};

}  // namespace liga::games
