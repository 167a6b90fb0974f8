#pragma once

#include <chrono>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "liga/core/error.hpp"
#include "liga/core/shuffler.hpp"
#include "liga/games/state.hpp"
#include "liga/model/json.hpp"

namespace liga::games {

// The shape of a fixture.
struct TableShape {
  std::size_t entrants = 2;
  int legs = 2;
  // For each seat, its entrant's index among the fixture's bots. Legs move the cards, never the bots.
  std::vector<std::size_t> entrant_at;
  TimeControl time_control;
  std::int64_t win_points = 0;  // which a bye is given for each match
  std::string measure;          // what a score counts, such as "chips"
  // Every card is played face up by the end of a deal. Otherwise one's own cards in one leg tell what an opponent held
  // in another.
  bool shows_every_card = false;

  [[nodiscard]] std::vector<std::size_t> seats_of(std::size_t entrant) const;
};

// One answer of one seat, as a log keeps it.
struct Move {
  std::chrono::milliseconds told{};  // its time left, when it was asked
  std::string line;
  bool missed = false;  // it did not come, and was excused
};

// Deals from `first` to `last`, counted from 1.
struct DealRange {
  int first = 1;
  int last = std::numeric_limits<int>::max();
};

// An entrant who is shown a match only as its own seats could see it.
struct Viewer {
  std::size_t entrant = 0;
  int last_deal = 0;  // the last that it was dealt into; it saw nothing of the later ones

  static Viewer of(const Result& result, std::size_t entrant);
};

// Deals of one kind that are worth a look, the best first.
struct Highlights {
  struct Deal {
    int number = 0;
    std::int64_t amount = 0;
  };

  std::string title;  // a message's code
  std::vector<Deal> deals;

  // Keeps the few largest, and of equals the earliest.
  void offer(Deal deal);
};

// A match in words and figures, for any face to lay out.
struct MatchReport {
  std::vector<std::vector<std::int64_t>> curve;  // by entrant: its score at the start, then after each deal
  std::vector<std::string> headings;
  std::vector<std::vector<std::string>> rows;  // for each deal that was asked for, one that starts with its number
  std::vector<Highlights> highlights{};
};

// A line of a log that is no deal of this game.
class BadDeal : public Error {
 public:
  BadDeal(int deal, const std::string& cause) : Error(cause), deal_(deal) {}
  [[nodiscard]] int deal() const { return deal_; }

 private:
  int deal_;
};

// A game with its settings fixed. Immutable, so any thread may use it.
// `deals` is what State::take_deals() gave; the functions that read it throw Damaged if it is anything else.
class Rules {
 public:
  // Takes whole lines of a log, a block at a time.
  using Sink = std::function<void(std::string_view)>;

  virtual ~Rules() = default;

  [[nodiscard]] virtual TableShape table() const = 0;
  // The state borrows these rules and `shuffler`. Legs count from 1.
  [[nodiscard]] virtual std::unique_ptr<State> start(const Shuffler& shuffler, int leg) const = 0;

  // One line of JSON for each deal.
  virtual void write_deals(std::string_view deals, const Sink& sink) const = 0;
  // The reverse. It keeps what was dealt and played, without checking it against the rules. Throws BadDeal.
  [[nodiscard]] virtual std::string read_deals(const std::vector<std::string>& lines) const = 0;

  // Each seat's answers, in order.
  [[nodiscard]] virtual std::vector<std::vector<Move>> moves(std::string_view deals) const = 0;
  // By entrant, the answers that were no move and were forgiven. Empty in a game where each would be a fault.
  [[nodiscard]] virtual std::vector<std::int64_t> misreplies(std::string_view /*deals*/) const { return {}; }
  [[nodiscard]] virtual MatchReport report(std::string_view deals, const std::vector<std::string>& names,
                                           DealRange range) const = 0;
  // The curves and highlights of a report, with no rows, from no more than the viewer could see.
  [[nodiscard]] virtual MatchReport report_for(std::string_view deals, const Viewer& viewer) const = 0;
  // For each deal, what the game's template web/deal.mustache shows of it. With a viewer the scenes leave out all that
  // it could not see, and end with its last deal.
  [[nodiscard]] virtual Json scenes(std::string_view deals, const std::vector<std::string>& names, DealRange range,
                                    Locale locale, const std::optional<Viewer>& viewer) const = 0;
};

}  // namespace liga::games
