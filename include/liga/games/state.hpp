#pragma once

#include <bitset>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "liga/model/fault.hpp"
#include "liga/model/json.hpp"
#include "liga/model/record.hpp"

namespace liga::games {

constexpr std::size_t kMostSeats = 8;

// A place at the table, from 0. One process plays it. An entrant may hold several.
enum class Seat : std::uint8_t {};
using Seats = std::bitset<kMostSeats>;

constexpr Seat seat_at(std::size_t index) { return static_cast<Seat>(index); }
constexpr std::size_t index_of(Seat seat) { return static_cast<std::size_t>(seat); }

// The time that each seat has, and when it gets it afresh.
struct TimeControl {
  enum class Per { match, move };

  Per per = Per::match;
  std::chrono::milliseconds time{};
  // These are for a game over TCP.
  std::chrono::milliseconds first{};   // for the first answer, which includes starting and connecting
  std::chrono::milliseconds ponder{};  // processor time between questions, for the whole match
};

// Why the rules do not accept a line.
struct RuleViolation {
  FaultKind kind = FaultKind::bad_reply;
  Message message;
};

struct MatchOutcome {
  int deals = 0;                  // completed
  std::vector<Placing> placings;  // by entrant
};

// One match in play. It is pure: it does no I/O, and no line can make it throw. One thread drives it, turn by turn:
//
//   while (!over()) { tell() every seat; answer(), excuse() or forfeit() each seat that is due(); advance(); }
//
// and then tells every seat once more, for a game that has last words.
class State {
 public:
  virtual ~State() = default;

  [[nodiscard]] virtual bool over() const = 0;
  // The deal in play, from 1.
  [[nodiscard]] virtual int deal() const = 0;
  // The seats that must answer in this turn, unseen by one another.
  [[nodiscard]] virtual Seats due() const = 0;

  // Appends what `seat` is to be sent now, which may be nothing. It is built from what that seat may see.
  virtual void tell(Seat seat, std::chrono::milliseconds time_left, std::string& out) = 0;
  // Takes a line without its ending. After an offence the caller forfeits the seat.
  virtual std::optional<RuleViolation> answer(Seat seat, std::string_view line) = 0;
  // No answer has come in time, or none can. If the rules forgive that and move for the seat, this says so, and
  // otherwise the caller forfeits it.
  virtual bool excuse(Seat /*seat*/) { return false; }
  // The seat has faulted. The rules say whether the match goes on without it.
  virtual void forfeit(Seat seat) = 0;
  virtual void advance() = 0;

  // Once it is over.
  [[nodiscard]] virtual MatchOutcome outcome() const = 0;
  // Once it is over, and only once: what was played, in the game's compact form.
  virtual std::string take_deals() = 0;

  // The rest is for a person at the table.
  // What the game's template web/play.mustache shows of the match now, and no more than `seat` may see. It has
  // "unasked", an answer to give without troubling the person, where there is one. `names` go by seat.
  [[nodiscard]] virtual Json view(Seat seat, const std::vector<std::string>& names, Locale locale) const;
  // Whether an answer would be taken as it stands, where the rules would mend or forgive it for a bot.
  [[nodiscard]] virtual bool is_proper(std::string_view /*line*/) const { return true; }
  // Called inside advance() when a deal has ended, if the next would hide how.
  std::function<void()> after_deal;
};

}  // namespace liga::games
