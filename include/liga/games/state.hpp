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
#include "liga/model/match_record.hpp"

namespace liga::games {

constexpr std::size_t kMostSeats = 16;

// A place at the table, counted from 0. One process plays each seat, and an entrant may hold several seats.
enum class Seat : std::uint8_t {};
using Seats = std::bitset<kMostSeats>;

constexpr Seat seat_at(std::size_t index) { return static_cast<Seat>(index); }
constexpr std::size_t index_of(Seat seat) { return static_cast<std::size_t>(seat); }

// The time that each seat has, either for the whole match or afresh for each move.
struct TimeControl {
  enum class Per { match, move };

  Per per = Per::match;
  std::chrono::milliseconds time{};
  std::chrono::milliseconds increment{};  // On a clock for the match, this is added after each answer.
  std::chrono::milliseconds allowance{};  // This much of the first answer's time is not charged.
  // Unless this is zero, it is the time for a process's first answer, with starting and connecting.
  std::chrono::milliseconds first{};
  std::chrono::milliseconds ponder{};  // Over TCP, this is the processor time between questions, for the whole match.
};

// Why the rules do not accept a line.
struct RuleViolation {
  FaultKind kind = FaultKind::bad_reply;
  Message message;
};

// Says how many lines make one answer.
struct ReplyShape {
  std::size_t lines = 1;
  std::string until{};  // If this is not empty, the answer runs through the first line that starts with it.

  // Returns whether `line`, which is line number `count` of an answer, is its last.
  [[nodiscard]] bool ends_with(std::size_t count, std::string_view line) const {
    return until.empty() ? count == lines : line.starts_with(until);
  }
  // Returns whether the referee would take `reply`, with a line feed between each two lines, as one whole answer.
  [[nodiscard]] bool fits(std::string_view reply) const {
    std::size_t count = 1;
    for (std::size_t end = 0; (end = reply.find('\n')) != std::string_view::npos; reply.remove_prefix(end + 1)) {
      if (ends_with(count++, reply.substr(0, end))) return false;
    }
    return ends_with(count, reply);
  }
};

// What the referee knows of a seat at the end of a turn.
struct SeatStatus {
  std::chrono::milliseconds time_left{};
  std::optional<FaultKind> fault;
  bool said_too_much = false;  // Whether the fault is an output of more than kLongestTurnOutput.
};

// A fault that the rules found only after the turn of the answer had ended.
struct LateFault {
  Seat seat{};
  Fault fault;
};

struct MatchOutcome {
  int deals = 0;                  // The number of deals that were completed.
  std::vector<Placing> placings;  // One for each entrant.
};

// One match in play. The caller of Rules::start() owns it. It does no I/O itself, and it throws only if its judge
// fails. One thread drives it, turn by turn:
//
//   while (!over()) { tell() every seat; answer(), excuse() or forfeit() each seat that is due(); advance(); }
//
// That thread then tells every seat once more, because a game may have a closing message.
class State {
 public:
  virtual ~State() = default;

  [[nodiscard]] virtual bool over() const = 0;
  // Returns the number of the deal in play, counted from 1.
  [[nodiscard]] virtual int deal() const = 0;
  // Returns the seats that must answer in this turn. None of them sees the others' answers.
  [[nodiscard]] virtual Seats due() const = 0;

  // Appends what `seat` is to be sent now, which may be nothing. It is built from what that seat may see.
  virtual void tell(Seat seat, std::chrono::milliseconds time_left, std::string& out) = 0;
  // Takes a seat's answer, without its last line ending. An answer of several lines has a line feed between each two.
  // If this returns a violation, the caller must forfeit the seat.
  virtual std::optional<RuleViolation> answer(Seat seat, std::string_view line) = 0;
  // Reports that a seat did not answer in time, or cannot. Returns true if the rules forgive that and move for the
  // seat. Otherwise the caller must forfeit it.
  virtual bool excuse(Seat /*seat*/) { return false; }
  // Reports that a seat has faulted. The rules decide whether the match goes on without it.
  virtual void forfeit(Seat seat) = 0;
  virtual void advance() = 0;

  // The next three serve a game with a judge.
  [[nodiscard]] virtual ReplyShape reply_shape(Seat /*seat*/) const { return {}; }
  // The caller reports each seat's status before it calls advance().
  virtual void note_status(Seat /*seat*/, const SeatStatus& /*status*/) {}
  // Returns the fouls that have been found since the last call. Those seats have been forfeited already.
  virtual std::vector<LateFault> take_fouls() { return {}; }

  // Returns the scores and points. Call it when the match is over.
  [[nodiscard]] virtual MatchOutcome outcome() const = 0;
  // Returns what was played, in the stored form that the game's LogFormat reads. Call it once, when the match is over.
  virtual std::string take_deals() = 0;

  // The remaining members serve a person at the table.
  // Returns the data for the game's template web/play.mustache, with no more than `seat` may see. The field "unasked",
  // if present, is an answer to give without asking the person. `names` has a name for each seat.
  [[nodiscard]] virtual Json view(Seat seat, const std::vector<std::string>& names, Locale locale) const;
  // Returns false for an answer that the rules would correct or forgive if it came from a bot.
  [[nodiscard]] virtual bool is_proper(std::string_view /*line*/) const { return true; }
  // If set, advance() calls this when a deal has ended, before the next deal would hide the ending.
  std::function<void()> after_deal;
};

}  // namespace liga::games
