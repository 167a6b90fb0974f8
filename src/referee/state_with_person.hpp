#pragma once

#include "liga/referee/person.hpp"

namespace liga::referee {

// Wraps a state so that the person's seats are never due. The person plays them inside advance(), between bots' turns.
class StateWithPerson final : public games::State {
 public:
  StateWithPerson(games::State& match, games::Seats seats, Person& person)
      : match_(match), seats_(seats), person_(person) {
    match.after_deal = [this] { person_.watch(match_, Person::After::deal); };
  }

  [[nodiscard]] bool over() const override { return match_.over(); }
  [[nodiscard]] int deal() const override { return match_.deal(); }
  [[nodiscard]] games::Seats due() const override { return match_.due() & ~seats_; }
  void tell(games::Seat seat, std::chrono::milliseconds time_left, std::string& out) override {
    match_.tell(seat, time_left, out);
  }
  std::optional<games::RuleViolation> answer(games::Seat seat, std::string_view line) override {
    return match_.answer(seat, line);
  }
  bool excuse(games::Seat seat) override { return match_.excuse(seat); }
  void forfeit(games::Seat seat) override { match_.forfeit(seat); }
  [[nodiscard]] games::MatchOutcome outcome() const override { return match_.outcome(); }
  std::string take_deals() override { return match_.take_deals(); }

  void advance() override {
    for (std::size_t seat = 0; seat < games::kMostSeats; ++seat) {
      if (seats_[seat] && match_.due()[seat]) person_.answer(match_, games::seat_at(seat));
    }
    match_.advance();
    if (over() || (match_.due() & seats_).none()) person_.watch(match_, Person::After::move);
  }

 private:
  games::State& match_;
  games::Seats seats_;
  Person& person_;
};

}  // namespace liga::referee
