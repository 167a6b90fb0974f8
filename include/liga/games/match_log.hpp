#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "liga/games/catalogue.hpp"
#include "liga/games/replay.hpp"
#include "liga/model/record.hpp"

// The JSON Lines of docs/log-format.md.
namespace liga::games {

constexpr int kLogFormat = 1;

// Standard error is private to a bot's owner, so only the log of an author's own `liga match` has it.
enum class StandardError { leave_out, include };

// Writes one match of a log that holds whole fixtures.
void write_log(const Rules& rules, const Match& match, StandardError standard_error, const Rules::Sink& sink);
// Writes a match by itself, without standard error. Its header says that the other legs were left out on purpose.
void write_single_log(const Rules& rules, const Match& match, const Rules::Sink& sink);

// What one bot may know of a match: no key, and in place of the deals what its seats were sent and answered.
std::string write_view(const Rules& rules, const Match& match, std::size_t bot);

// One match of a log file.
struct LoggedMatch {
  Match match;  // without its deals, which read_deals() makes from the lines
  std::vector<std::string> deal_lines;
  bool is_single = false;  // write_single_log() wrote it
};

// Fills in its deals, and gives its rules. Throws BadDeal, or Refusal for a game or setting that is unknown.
std::unique_ptr<Rules> complete(const Catalogue& games, LoggedMatch& logged);
// Completes it, and gives its first difference from a replay. A line that is no deal is one.
std::optional<Mismatch> verify(const Catalogue& games, LoggedMatch& logged);

// Gathers the lines of a log into matches. It throws Refusal, naming the line, where the text is no log.
class LogParser {
 public:
  // `name` is what to call the log in an error.
  explicit LogParser(std::string name) : name_(std::move(name)) {}

  // Gives a match when `line` is its last.
  std::optional<LoggedMatch> take(std::string_view line);
  // Call after the last line.
  void finish() const;

 private:
  std::optional<LoggedMatch> take_object(std::string_view line);

  std::string name_;
  std::int64_t line_number_ = 0;
  std::int64_t matches_ = 0;
  std::optional<LoggedMatch> open_;
};

}  // namespace liga::games
