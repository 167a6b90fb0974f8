#pragma once

#include "liga/games/log_format.hpp"
#include "turns/dealer.hpp"

namespace liga::games {

// Turns a journal into the lines of a log and back, for any game that is played in turns.
class TurnLogFormat : public LogFormat {
 public:
  explicit TurnLogFormat(DealerFactory make_dealer) : make_dealer_(std::move(make_dealer)) {}

  void write_deals(std::string_view deals, const LineSink& sink) const final;
  [[nodiscard]] std::string read_deals(const std::vector<std::string>& lines) const final;
  [[nodiscard]] std::vector<std::vector<Move>> moves(std::string_view deals) const final;

 protected:
  // These two turn a deal's cards into fields of its line, and back. The second throws Error or Json::exception.
  [[nodiscard]] virtual Json cards_to_json(const DealtCards& dealt) const = 0;
  [[nodiscard]] virtual DealtCards cards_from_json(const Json& line) const = 0;
  // Returns the fields that say how a deal ended. `dealer` came from the factory, and has just finished that deal.
  [[nodiscard]] virtual Json ending_to_json(const Dealer& dealer) const = 0;

  // Returns `numbers` followed by the cards that are named in a text or in a list of texts.
  static DealtCards append_cards(DealtCards numbers, const Json& cards);

  // Plays a journal on a new `dealer` up to deal `last`, and calls `visit` after each deal. Throws DamagedData.
  using Visit = std::function<void(int number, const JournalDeal& recorded, bool is_finished)>;
  static void for_each_deal(std::string_view deals, Dealer& dealer, int last, const Visit& visit);

  DealerFactory make_dealer_;
};

}  // namespace liga::games
