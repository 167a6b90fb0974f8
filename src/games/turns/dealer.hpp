#pragma once

#include <array>
#include <string>

#include "liga/games/state.hpp"
#include "turns/journal.hpp"

namespace liga::games {

// The rules of a match that is played in turns. It is handed each deal's cards, so the same code plays a match and
// reads one back from its journal. Its functions that State has too mean the same.
class Dealer {
 public:
  virtual ~Dealer() = default;

  [[nodiscard]] virtual bool over() const = 0;
  // It is between deals, or over. It still has the last deal to show.
  [[nodiscard]] virtual bool wants_cards() const = 0;
  // Throws Damaged for numbers that no shuffle gives.
  virtual void begin(const Dealt& dealt) = 0;

  // A seat is due no longer once it has answered, been excused or forfeited.
  [[nodiscard]] virtual Seats due() const = 0;
  // What only a seat that is due is sent, after its news.
  virtual void ask(Seat seat, std::chrono::milliseconds time_left, std::string& out) const = 0;
  // Leaves in `line` the plainest spelling of what it took it for.
  virtual std::optional<RuleViolation> answer(Seat seat, std::string& line) = 0;
  virtual bool excuse(Seat /*seat*/) { return false; }
  virtual void forfeit(Seat seat) = 0;
  virtual void advance() = 0;

  [[nodiscard]] virtual MatchOutcome outcome() const = 0;
  [[nodiscard]] virtual Json view(Seat seat, const std::vector<std::string>& names, Locale locale) const = 0;
  [[nodiscard]] virtual bool is_proper(std::string_view /*line*/) const { return true; }

  // What each seat has yet to be sent. Reading a match back needs none, and is much quicker for it.
  std::array<std::string, kMostSeats> news;
  bool is_silent = false;
};

}  // namespace liga::games
