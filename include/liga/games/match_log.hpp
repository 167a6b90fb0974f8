#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "liga/games/catalogue.hpp"
#include "liga/games/replay.hpp"

// Writes and reads the JSON Lines of docs/log-format.md. Any thread may call the functions. Those that write throw
// DamagedData if the match's deals are not in the game's stored form.
namespace liga::games {

// The field "format" of a match's header.
constexpr int kLogVersion = 1;

// Writes one match of a log that holds whole fixtures. It includes the bots' standard error, which is private to their
// owners, so it is only for an author's own `liga match`.
void write_log(const Game& game, const Match& match, const LineSink& sink);
// Writes a match by itself, without standard error. Its header says that the other legs were left out on purpose.
void write_single_log(const Game& game, const Match& match, const LineSink& sink);
// Returns the log that one bot may see. It has no key, and its seats' input and answers replace the deals.
std::string write_view(const Game& game, const Match& match, std::size_t bot);

// One match of a log file.
struct LoggedMatch {
  Match match;  // Its deals are empty until decode_deals() makes them from `deal_lines`.
  std::vector<std::string> deal_lines;
  bool is_single = false;  // True if write_single_log() wrote the match.
};

// Fills in the match's deals, and returns its game. Throws BadDeal, or Refusal for an unknown game or a wrong setting.
const Game& decode_deals(const Catalogue& games, LoggedMatch& logged);
// Decodes the deals, and returns the first difference from a replay. A line that is not a deal counts as a difference.
std::optional<Mismatch> verify(const Catalogue& games, LoggedMatch& logged, const judged::StartJudge& start_judge = {});

// Gathers the lines of a log into matches. One thread uses it. It throws Refusal, with the line's number, for text that
// is not a log.
class LogParser {
 public:
  // Errors call the log by `name`.
  explicit LogParser(std::string name) : name_(std::move(name)) {}

  // Returns a match when `line` is that match's last line.
  std::optional<LoggedMatch> take(std::string_view line);
  // Call this after the last line. It throws if the log is empty or cut short.
  void finish() const;

 private:
  std::optional<LoggedMatch> take_object(std::string_view line);

  std::string name_;
  std::int64_t line_number_ = 0;
  std::int64_t matches_ = 0;
  std::optional<LoggedMatch> open_;
};

}  // namespace liga::games
