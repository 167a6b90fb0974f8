#pragma once

#include "turns/dealer.hpp"

namespace liga::games {

// The rules of any game that is played in turns. Each state drives a dealer, and records the match in a journal.
class TurnRules final : public Rules {
 public:
  explicit TurnRules(DealerFactory make_dealer) : make_dealer_(std::move(make_dealer)) {}

  [[nodiscard]] TableShape table() const override { return make_dealer_()->table(); }
  [[nodiscard]] std::unique_ptr<State> start(const Shuffler& shuffler, int leg) const override;

 private:
  DealerFactory make_dealer_;
};

}  // namespace liga::games
