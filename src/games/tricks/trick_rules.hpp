#pragma once

#include "liga/games/game.hpp"
#include "tricks/trick_dealer.hpp"
#include "turns/turn_rules.hpp"

namespace liga::games::tricks {

// How the trick-taking games are shown and tried out. Their dealers are TrickDealers.
class TrickRules : public TurnRules {
 public:
  [[nodiscard]] MatchReport report(std::string_view deals, const Words& names, DealRange range) const final;
  [[nodiscard]] MatchReport report_for(std::string_view deals, const Viewer& viewer) const final;
  [[nodiscard]] Json scenes(std::string_view deals, const Words& names, DealRange range, Locale locale,
                            const std::optional<Viewer>& viewer) const final;

  // Admission's trials: each seat of the first entrant in turn, against others who play at random.
  [[nodiscard]] std::vector<Message> examine(const Candidate& candidate) const;

  // For the rules page: a deal that is played at random, and the first lines of one seat in it.
  [[nodiscard]] Json example(Locale locale) const;

 protected:
  [[nodiscard]] Json ending_of(const Dealer& dealer) const override;
  // What to call each seat, given the entrants' names.
  [[nodiscard]] virtual Words seat_names(const Words& names, Locale locale) const = 0;
  // For the kinds of deal that are worth a look. The dealer has just finished this one.
  virtual void highlight(const TrickDealer& dealer, int number, std::vector<Highlights>& kinds) const = 0;

 private:
  [[nodiscard]] MatchReport report_up_to(int last, std::string_view deals, const Words& names, DealRange range) const;
};

}  // namespace liga::games::tricks
