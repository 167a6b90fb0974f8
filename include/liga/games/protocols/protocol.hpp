#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "liga/games/build_addition.hpp"
#include "liga/games/judge_program.hpp"
#include "liga/games/restarts.hpp"

// The protocols that a judge may speak. Each is an adapter onto Liga's own, and nothing outside this folder knows more
// of one than its name.
namespace liga::games::protocols {

// One match's judge, which speaks the lines of docs/judges.md whatever its program does. One thread uses it.
class Judge {
 public:
  virtual ~Judge() = default;

  // Sends `line`, which ends in a line feed, and returns the judge's next line without its ending. The view lasts until
  // the next call. Throws BadJudge if no line comes, and HostError or Interrupted as playing does.
  virtual std::string_view exchange(std::string_view line) = 0;
  // Stops the judge, and returns what it has written to standard error.
  virtual std::string stop() = 0;
  // Returns the input that repeats what the program last did, unless that is simply the lines given to exchange().
  [[nodiscard]] virtual std::optional<std::string> own_input() const { return std::nullopt; }
};

// What a few runs of a judge show of its game.
struct JudgeSurvey {
  std::int64_t least_seats = 0;  // Both are 0 if the runs did not show them.
  std::int64_t most_seats = 0;
  std::string options;      // The JSON object for "options" in game.jsonc, or empty text.
  bool hides_luck = false;  // If set, the judge draws luck of its own, even if a few runs agree.
  std::vector<Message> doubts;
};

// A protocol with one game's options. It never changes, so any thread may use it.
class Protocol {
 public:
  // A manifest's own keys override the first three.
  struct Traits {
    TimeControl clock;
    bool is_told_of_faults = false;
    bool is_repeatable = true;
    bool is_foreign = false;  // If set, the judge was written for another site. It calls no fouls.
    Message bot_rules;        // This tells a contestant how a bot is run.
    std::vector<BuildAddition> build_additions{};
    std::optional<Restarts> restarts{};
  };
  using Start = std::function<std::unique_ptr<judged::JudgeProgram>()>;

  virtual ~Protocol() = default;

  [[nodiscard]] virtual Traits traits() const = 0;
  // The judge borrows this protocol.
  [[nodiscard]] virtual std::unique_ptr<Judge> open(std::unique_ptr<judged::JudgeProgram> program) const = 0;
  // Runs a foreign judge a few times. `source` is the text of all its files. Throws BadJudge if it cannot even begin.
  [[nodiscard]] virtual JudgeSurvey survey(std::string_view /*source*/, const Start& /*start*/) const { return {}; }
};

}  // namespace liga::games::protocols
