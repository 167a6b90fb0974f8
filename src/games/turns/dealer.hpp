#pragma once

#include <array>
#include <functional>
#include <memory>
#include <string>

#include "liga/games/rules.hpp"
#include "turns/journal.hpp"

namespace liga::games {

// Plays one match of a game that goes in turns. The dealer is handed each deal's cards, so the same code plays a match
// and reads one back from its journal. A function that State also has means the same here. One thread uses a dealer.
class Dealer {
 public:
  virtual ~Dealer() = default;

  [[nodiscard]] virtual TableShape table() const = 0;
  // Shuffles the cards of a deal, for begin(). Deals and legs count from 1.
  [[nodiscard]] virtual DealtCards deal_cards(const Shuffler& shuffler, int number, int leg) const = 0;

  [[nodiscard]] virtual bool over() const = 0;
  // Returns true between deals. The dealer can still show the last deal then.
  [[nodiscard]] virtual bool wants_cards() const = 0;
  // Starts a deal. Throws DamagedData for numbers that deal_cards() could not have returned.
  virtual void begin(const DealtCards& dealt) = 0;

  // A seat stops being due once it has answered, been excused or forfeited.
  [[nodiscard]] virtual Seats due() const = 0;
  // Appends the question for a seat that is due. The question follows the seat's `unsent` text.
  virtual void ask(Seat seat, std::chrono::milliseconds time_left, std::string& out) const = 0;
  // Takes an answer, and replaces `line` with the plainest spelling of the move, for the journal.
  virtual std::optional<RuleViolation> answer(Seat seat, std::string& line) = 0;
  virtual bool excuse(Seat /*seat*/) { return false; }
  virtual void forfeit(Seat seat) = 0;
  virtual void advance() = 0;

  [[nodiscard]] virtual MatchOutcome outcome() const = 0;
  [[nodiscard]] virtual Json view(Seat seat, const std::vector<std::string>& names, Locale locale) const = 0;
  [[nodiscard]] virtual bool is_proper(std::string_view /*line*/) const { return true; }

  // The text that each seat has yet to be sent. Reading a match back is much quicker with `skips_messages` set.
  std::array<std::string, kJournalSeats> unsent;
  bool skips_messages = false;
};

// Makes a dealer for a new match, always with the same settings.
using DealerFactory = std::function<std::unique_ptr<Dealer>()>;

}  // namespace liga::games
