#pragma once

#include <functional>
#include <memory>

#include "liga/games/rules.hpp"
#include "turns/dealer.hpp"

namespace liga::games {

// What the games that are played in turns share: the state of a match, its journal and its log.
class TurnRules : public Rules {
 public:
  [[nodiscard]] std::unique_ptr<State> start(const Shuffler& shuffler, int leg) const final;
  void write_deals(std::string_view deals, const Sink& sink) const final;
  [[nodiscard]] std::string read_deals(const std::vector<std::string>& lines) const final;
  [[nodiscard]] std::vector<std::vector<Move>> moves(std::string_view deals) const final;

  [[nodiscard]] virtual std::unique_ptr<Dealer> dealer() const = 0;
  [[nodiscard]] virtual Dealt deal(const Shuffler& shuffler, int number, int leg) const = 0;

 protected:
  // A deal's cards as fields of its line of the log, and back. The second throws Error, or nlohmann's exception.
  [[nodiscard]] virtual Json fields_of(const Dealt& dealt) const = 0;
  [[nodiscard]] virtual Dealt dealt_in(const Json& line) const = 0;
  // The fields that say how the deal that the dealer has just finished ended.
  [[nodiscard]] virtual Json ending_of(const Dealer& dealer) const = 0;

  // Some numbers, then the cards of a text or of a list of texts.
  static Dealt dealt_from(Dealt numbers, const Json& cards);

  // Plays a journal again up to deal `last`, and stops after each deal, with whether it was finished. Throws Damaged.
  using Visit = std::function<void(int number, const JournalPage& page, bool is_finished)>;
  static void rerun(std::string_view deals, Dealer& dealer, int last, const Visit& visit);
};

}  // namespace liga::games
