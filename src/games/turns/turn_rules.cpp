#include "turns/turn_rules.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace liga::games {
namespace {

using std::chrono::milliseconds;

class TurnState final : public State {
 public:
  TurnState(std::unique_ptr<Dealer> dealer, const Shuffler& shuffler, int leg)
      : dealer_(std::move(dealer)), shuffler_(shuffler), leg_(leg) {
    deal_if_needed();
  }

  [[nodiscard]] bool over() const override { return dealer_->over(); }
  [[nodiscard]] int deal() const override { return deal_; }
  [[nodiscard]] Seats due() const override { return due_; }

  void tell(Seat seat, milliseconds time_left, std::string& out) override {
    const std::size_t own = index_of(seat);
    out += dealer_->unsent[own];
    dealer_->unsent[own].clear();
    if (!due_[own]) return;
    told_[own] = keeps_time_ ? time_left : milliseconds();
    dealer_->ask(seat, time_left, out);
  }

  std::optional<RuleViolation> answer(Seat seat, std::string_view line) override {
    std::string plain(line);
    auto violation = dealer_->answer(seat, plain);
    if (!violation) turn_.push_back({seat, JournalStep::Kind::answer, told_[index_of(seat)], std::move(plain)});
    return violation;
  }

  bool excuse(Seat seat) override {
    if (!dealer_->excuse(seat)) return false;
    turn_.push_back({seat, JournalStep::Kind::missed});
    return true;
  }

  void forfeit(Seat seat) override {
    dealer_->forfeit(seat);
    turn_.push_back({seat, JournalStep::Kind::forfeit});
  }

  void advance() override {
    // The answers of one turn arrive in any order, and the journal must not depend on that order.
    std::ranges::sort(turn_, {}, &JournalStep::seat);
    for (const JournalStep& step : turn_) put_step(journal_, step);
    turn_.clear();
    dealer_->advance();
    deal_if_needed();
  }

  [[nodiscard]] MatchOutcome outcome() const override { return dealer_->outcome(); }
  std::string take_deals() override { return std::move(journal_); }
  [[nodiscard]] Json view(Seat seat, const std::vector<std::string>& names, Locale locale) const override {
    return dealer_->view(seat, names, locale);
  }
  [[nodiscard]] bool is_proper(std::string_view line) const override { return dealer_->is_proper(line); }

 private:
  void deal_if_needed() {
    while (!dealer_->over() && dealer_->wants_cards()) {
      if (after_deal) after_deal();
      const DealtCards dealt = dealer_->deal_cards(shuffler_, ++deal_, leg_);
      put_dealt(journal_, dealt);
      dealer_->begin(dealt);
    }
    due_ = dealer_->due();
  }

  std::unique_ptr<Dealer> dealer_;
  const Shuffler& shuffler_;
  int leg_;
  bool keeps_time_ = dealer_->table().time_control.per == TimeControl::Per::match;
  int deal_ = 0;
  Seats due_;
  std::array<milliseconds, kMostSeats> told_{};
  std::vector<JournalStep> turn_;
  std::string journal_;
};

}  // namespace

std::unique_ptr<State> TurnRules::start(const Shuffler& shuffler, int leg) const {
  return std::make_unique<TurnState>(make_dealer_(), shuffler, leg);
}

}  // namespace liga::games
