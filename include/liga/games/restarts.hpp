#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "liga/games/state.hpp"

// Describes a game whose bots are started afresh for each turn, unless they ask to stay.
namespace liga::games {

// A bot that prints more than this in one turn has the fault `bad_reply`.
constexpr std::size_t kLongestTurnOutput = std::size_t{1} << 20;

// How one bot speaks. Admission finds that out, and the program keeps it.
struct BotMode {
  std::string format;  // This is one of Restarts::formats, or empty for the first of them.
  bool stays = false;  // If set, the bot's input is left open, so that it may ask to stay.

  static BotMode from(std::string_view text) {
    const std::size_t space = text.find(' ');
    return {std::string(text.substr(0, space)), space != std::string_view::npos};
  }
  [[nodiscard]] std::string text() const { return format + (stays ? " stays" : ""); }
};

// Turns a state's messages to one seat into a bot's input, and the bot's output into answers. It remembers the match so
// far, since a bot that is started afresh does not. One thread uses it.
class Dialogue {
 public:
  struct Reply {
    std::string answer;
    std::string remark;  // What the bot says for its author alone. It is kept with the bot's standard error.
  };

  virtual ~Dialogue() = default;

  virtual void take_message(std::string_view message) = 0;
  // Returns the input for the latest message, for a bot that has just been started or for one that has stayed.
  [[nodiscard]] virtual std::string input(bool is_new_run) const = 0;
  virtual std::variant<Reply, RuleViolation> take_output(std::string_view output) = 0;
  // Replaces take_output() when a match is gone through again, and only the answer is known.
  virtual void recall_answer(std::string_view answer) = 0;
};

struct Restarts {
  std::string stay_line;             // A bot ends a turn's output with this to stay for the next turn.
  std::vector<std::string> formats;  // Admission tries them in this order.
  std::uint64_t reserve = 0;         // A bot may map this many bytes more than its limit, if it leaves them unused.
  // Returns the format that a program with these bytes most likely means, if it has replied in none.
  std::function<std::string(std::string_view bytes)> likely_format;
  std::function<std::unique_ptr<Dialogue>(std::string_view format)> make_dialogue;
  // Returns the clock of a bot in this language. `first` is its time when it has just been started, and `allowance`
  // counts only in its first turn of a match.
  std::function<TimeControl(TimeControl, std::string_view language)> clock_for;
};

}  // namespace liga::games
