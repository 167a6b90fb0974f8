#pragma once

#include "blef/stored_deals.hpp"
#include "liga/games/state.hpp"

namespace liga::games::blef {

// One leg of Blef in play. Each turn is one deal.
class BlefState final : public State {
 public:
  BlefState(const Terms& terms, const Shuffler& shuffler, int leg);

  [[nodiscard]] bool over() const override { return over_; }
  [[nodiscard]] int deal() const override { return writer_.position().deals + 1; }
  [[nodiscard]] Seats due() const override { return {0b11}; }
  void tell(Seat seat, std::chrono::milliseconds time_left, std::string& out) override;
  std::optional<RuleViolation> answer(Seat seat, std::string_view line) override;
  void forfeit(Seat seat) override { forfeited_.set(index_of(seat)); }
  void advance() override;
  [[nodiscard]] MatchOutcome outcome() const override;
  std::string take_deals() override { return writer_.take(); }
  [[nodiscard]] Json view(Seat seat, const std::vector<std::string>& names, Locale locale) const override;

 private:
  // Shuffling many deals at once is much quicker than shuffling after each process switch, when the caches are cold.
  static constexpr int kDealtAtOnce = 128;

  void deal_next();

  Terms terms_;
  const Shuffler& shuffler_;
  int leg_;
  DealWriter writer_;
  std::array<std::array<Hand, 2>, kDealtAtOnce> dealt_;
  Deal deal_;
  Stacks before_;  // The stacks before the last deal.
  Seats forfeited_;
  bool over_ = false;
};

}  // namespace liga::games::blef
