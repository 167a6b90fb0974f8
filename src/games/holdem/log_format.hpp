#pragma once

#include "holdem/dealer.hpp"
#include "turns/turn_log_format.hpp"

namespace liga::games::holdem {

// The fields of a hand in the log. The report and the scenes are made in display.cpp.
class HoldemLogFormat final : public TurnLogFormat {
 public:
  explicit HoldemLogFormat(const Settings& settings)
      : TurnLogFormat(dealer_factory(settings)), terms_(Terms::from(settings)) {}

  [[nodiscard]] std::vector<std::int64_t> misreplies(std::string_view deals) const override;
  [[nodiscard]] MatchReport report(std::string_view deals, const DisplayOptions& options) const override;
  [[nodiscard]] Json scenes(std::string_view deals, const DisplayOptions& options) const override;

 private:
  [[nodiscard]] Json cards_to_json(const DealtCards& dealt) const override;
  [[nodiscard]] DealtCards cards_from_json(const Json& line) const override;
  [[nodiscard]] Json ending_to_json(const Dealer& dealer) const override;

  Terms terms_;
};

}  // namespace liga::games::holdem
