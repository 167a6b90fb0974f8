#pragma once

#include <chrono>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "liga/core/error.hpp"
#include "liga/model/json.hpp"
#include "liga/model/match_record.hpp"

namespace liga::games {

// Receives whole lines of a log, several at a time.
using LineSink = std::function<void(std::string_view)>;

// One answer of one seat, as a log keeps it.
struct Move {
  std::chrono::milliseconds told{};  // The time that the seat had left when it was asked.
  std::string line;
  bool missed = false;  // True if no answer came and the rules excused that.
};

// The deals from `first` to `last`, both included. Deals count from 1.
struct DealRange {
  int first = 1;
  int last = std::numeric_limits<int>::max();
};

// An entrant who is shown only what its own seats could see of a match.
struct Perspective {
  std::size_t entrant = 0;
  int last_deal = 0;  // The last deal that the entrant took part in. It saw nothing of the later ones.

  static Perspective of(const MatchResult& result, std::size_t entrant);
};

// The deal in which a fault ended a match. A log need not hold its cards, since they follow from the key.
struct UnfinishedDeal {
  int number = 0;
  int leg = 0;
  SecretKey key;

  // Returns nothing if every deal that was begun was also completed.
  static std::optional<UnfinishedDeal> of(const Match& match);
};

// Which deals of a match to show, and to whom.
struct DisplayOptions {
  std::vector<std::string> names;  // The name of each entrant.
  DealRange range{};
  std::optional<Perspective> viewer{};  // With no viewer, every card is shown.
  Locale locale = Locale::en;           // The language of scenes. A report is always in English.
  std::optional<UnfinishedDeal> unfinished{};

  // Whether a report has a row for this deal. Rows show every card, so a viewer gets none.
  [[nodiscard]] bool has_row(int deal) const { return !viewer && deal >= range.first && deal <= range.last; }
  // Returns the headings of a report's columns, from the sentences "log.column.NAME".
  [[nodiscard]] std::vector<std::string> headings(std::initializer_list<std::string_view> columns) const;
};

// The most notable deals of one kind, such as the largest pots, with the largest amount first.
struct Highlights {
  struct Deal {
    int number = 0;
    std::int64_t amount = 0;
    std::vector<std::size_t> entrants{};  // Those whom the amount is about, such as the winners of a pot.
  };

  std::string title;  // The code of a message.
  std::vector<Deal> deals;

  // Keeps the deal if its amount is among the five largest so far. The earlier of two equal deals comes first.
  void offer(Deal deal);
};

// A match in words and figures, for the terminal or a page to lay out.
struct MatchReport {
  std::vector<std::vector<std::int64_t>> curve;  // Each entrant's score at the start and after each deal.
  std::vector<std::string> headings;
  std::vector<std::vector<std::string>> rows;  // The first row of each deal starts with the deal's number.
  std::vector<Highlights> highlights{};
  std::vector<Highlights> losses{};  // For each entrant, the deals that cost it most.

  // Fills `losses` with the deals in which each entrant's curve fell furthest. `title` is the code of a message.
  void find_losses_in_curve(const std::string& title);
};

// The error for a line of a log that is not a deal of its game.
class BadDeal : public Error {
 public:
  BadDeal(int deal, Message cause) : Error(std::move(cause)), deal_(deal) {}
  [[nodiscard]] int deal() const { return deal_; }

 private:
  int deal_;
};

// What a player won in one deal, in big blinds.
struct Winnings {
  double as_played = 0;
  double by_equity = 0;  // with the cards that were turned up after the last decision replaced by their average
};

// How the matches of a game with fixed settings are written, read back and shown. It works from the stored bytes alone,
// with no Rules, State or key, so a game may store a transcript and show it without being able to play it.
//
// The caller of Game::log_format() owns the object. It is immutable, so any thread may use it. `deals` is always the
// stored form that State::take_deals() returned, and a function throws DamagedData if it is given other bytes.
class LogFormat {
 public:
  virtual ~LogFormat() = default;

  // Writes one line of JSON for each deal.
  virtual void write_deals(std::string_view deals, const LineSink& sink) const = 0;
  // Turns such lines back into the stored form, without checking them against the rules. Throws BadDeal.
  [[nodiscard]] virtual std::string read_deals(const std::vector<std::string>& lines) const = 0;
  // Returns each seat's answers, in order.
  [[nodiscard]] virtual std::vector<std::vector<Move>> moves(std::string_view deals) const = 0;
  // Counts each entrant's answers that were not a move and were forgiven. It is empty if the game forgives none.
  [[nodiscard]] virtual std::vector<std::int64_t> misreplies(std::string_view /*deals*/) const { return {}; }
  // Returns what each entrant won in each finished deal, if the game has blinds to measure that in. An entrant that was
  // not dealt in has nothing.
  [[nodiscard]] virtual std::vector<std::vector<std::optional<Winnings>>> winnings(std::string_view /*deals*/) const {
    return {};
  }
  // Reports the match. The curves and highlights cover all that the viewer could see, whatever the range.
  [[nodiscard]] virtual MatchReport report(std::string_view deals, const DisplayOptions& options) const = 0;
  // Returns the data for the game's template web/deal.mustache, for each deal in the range. A viewer's scenes leave
  // out what the viewer could not see, and end with its last deal. An unfinished deal has a scene if cards were dealt.
  [[nodiscard]] virtual Json scenes(std::string_view deals, const DisplayOptions& options) const = 0;

 protected:
  // Parses each line and passes it to `read`. Any failure becomes a BadDeal with the deal's number.
  static void for_each_line(const std::vector<std::string>& lines, const std::function<void(const Json&)>& read);
};

}  // namespace liga::games
