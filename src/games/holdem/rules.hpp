#pragma once

#include "holdem/dealer.hpp"
#include "liga/games/game.hpp"
#include "turns/turn_rules.hpp"

namespace liga::games::holdem {

class HoldemRules final : public TurnRules {
 public:
  explicit HoldemRules(const Terms& terms) : terms_(terms) {}

  [[nodiscard]] TableShape table() const override;
  [[nodiscard]] std::unique_ptr<Dealer> dealer() const override { return std::make_unique<HoldemDealer>(terms_); }
  [[nodiscard]] Dealt deal(const Shuffler& shuffler, int number, int leg) const override {
    return deal_cards(shuffler, terms_.seats, number, leg);
  }
  [[nodiscard]] std::vector<std::int64_t> misreplies(std::string_view deals) const override;
  [[nodiscard]] MatchReport report(std::string_view deals, const std::vector<std::string>& names,
                                   DealRange range) const override;
  [[nodiscard]] MatchReport report_for(std::string_view deals, const Viewer& viewer) const override;
  [[nodiscard]] Json scenes(std::string_view deals, const std::vector<std::string>& names, DealRange range,
                            Locale locale, const std::optional<Viewer>& viewer) const override;

 private:
  [[nodiscard]] MatchReport make_report(std::string_view deals, const std::vector<std::string>& names, DealRange range,
                                        const std::optional<Viewer>& viewer) const;
  [[nodiscard]] Json fields_of(const Dealt& dealt) const override;
  [[nodiscard]] Dealt dealt_in(const Json& line) const override;
  [[nodiscard]] Json ending_of(const Dealer& dealer) const override;

  Terms terms_;
};

// What the rules page shows: the hands, and a worked deal with its messages.
Json explain_rules(const Terms& terms, Locale locale);

// The reasons to refuse a candidate.
std::vector<Message> examine(const Terms& league, const Candidate& candidate);

}  // namespace liga::games::holdem
