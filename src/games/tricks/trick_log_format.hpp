#pragma once

#include "tricks/trick_dealer.hpp"
#include "turns/turn_log_format.hpp"

namespace liga::games::tricks {

// The report and the scenes of a trick-taking game. Its factory must make TrickDealers.
class TrickLogFormat : public TurnLogFormat {
 public:
  using TurnLogFormat::TurnLogFormat;

  [[nodiscard]] MatchReport report(std::string_view deals, const DisplayOptions& options) const override;
  [[nodiscard]] Json scenes(std::string_view deals, const DisplayOptions& options) const override;
  // Returns an example for the rules page: a deal that is played at random, and the first lines of one seat in it.
  [[nodiscard]] Json example(Locale locale) const;

 protected:
  [[nodiscard]] Json ending_to_json(const Dealer& dealer) const override;
  // Returns the name of each seat, given the names of the entrants.
  [[nodiscard]] virtual Words seat_names(const Words& names) const = 0;
  // Offers the deal that `dealer` has just finished to the report's highlights and losses, and creates those if there
  // are none.
  virtual void highlight(const TrickDealer& dealer, int number, MatchReport& report) const = 0;
};

}  // namespace liga::games::tricks
