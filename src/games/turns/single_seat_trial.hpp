#pragma once

#include <functional>
#include <memory>

#include "liga/core/assert.hpp"
#include "liga/games/state.hpp"

namespace liga::games {

// A match in which only the candidate's seat is ever due. `others` answers for each other seat, and is given what that
// seat was sent since its last answer.
class SingleSeatTrial final : public State {
 public:
  using Others = std::function<std::string(Seat seat, const std::string& input)>;

  SingleSeatTrial(std::unique_ptr<State> match, Seat own, Others others)
      : match_(std::move(match)), own_(own), others_(std::move(others)) {
    play_others();
  }

  [[nodiscard]] bool over() const override { return forfeited_ || match_->over(); }
  [[nodiscard]] int deal() const override { return match_->deal(); }
  [[nodiscard]] Seats due() const override { return Seats().set(index_of(own_)); }
  void tell(Seat seat, std::chrono::milliseconds time_left, std::string& out) override {
    match_->tell(seat, time_left, out);
  }
  std::optional<RuleViolation> answer(Seat seat, std::string_view line) override {
    if (auto violation = check_reply ? check_reply(line) : std::nullopt) return violation;
    return match_->answer(seat, line);
  }

  bool excuse(Seat seat) override { return may_excuse && may_excuse() && match_->excuse(seat); }
  void forfeit(Seat /*seat*/) override { forfeited_ = true; }
  void advance() override {
    if (forfeited_) return;
    match_->advance();
    play_others();
  }

  [[nodiscard]] MatchOutcome outcome() const override { return match_->outcome(); }
  std::string take_deals() override { return match_->take_deals(); }

  // These two let a trial be stricter than a match. Without `may_excuse`, no missed answer is excused.
  std::function<std::optional<RuleViolation>(std::string_view line)> check_reply;
  std::function<bool()> may_excuse;

 private:
  void play_others() {
    while (!match_->over()) {
      const Seats due = match_->due();
      for (std::size_t seat = 0; seat < kMostSeats; ++seat) {
        if (!due[seat] || seat_at(seat) == own_) continue;
        std::string input;
        match_->tell(seat_at(seat), {}, input);
        const auto violation = match_->answer(seat_at(seat), others_(seat_at(seat), input));
        LIGA_ASSERT(!violation);
      }
      if (due[index_of(own_)]) return;
      match_->advance();
    }
  }

  std::unique_ptr<State> match_;
  Seat own_;
  Others others_;
  bool forfeited_ = false;
};

}  // namespace liga::games
