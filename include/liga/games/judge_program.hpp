#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "liga/core/bytes.hpp"
#include "liga/core/error.hpp"

namespace liga::games::judged {

// A judge may ask a seat for at most this many lines in one turn.
constexpr std::int64_t kMostLinesAsked = 10'000;

struct GameDefinition;

// A judge that goes past one of these limits has failed.
constexpr std::size_t kLongestJudgeLine = 4 * kMiB;
constexpr std::size_t kMostJudgeOutput = 64 * kMiB;
constexpr int kMostTurns = 100'000;
constexpr std::chrono::seconds kJudgeTimeForALine{10};
constexpr std::chrono::minutes kJudgeTimeForAMatch{10};

// A bot that goes past one of these has the fault `bad_reply`.
constexpr std::size_t kLongestReplyLine = 64 * kKiB;
constexpr std::size_t kLongestReply = 256 * kKiB;
constexpr std::size_t kMostReplyBytes = 16 * kMiB;

// Says what a judge did wrong. The match's state turns it into a JudgeError, which has the judge's input too.
class BadJudge : public Error {
 public:
  using Error::Error;
};

[[noreturn]] inline void refuse_long_line() {
  throw BadJudge(Message{"judge.long_line", {{"most", std::int64_t{kLongestJudgeLine / kMiB}}}});
}

// A game's judge as a program that reads and prints text. The thread that started it uses it. Its functions throw
// HostError or Interrupted as playing does.
class JudgeProgram {
 public:
  virtual ~JudgeProgram() = default;

  // `text` must last until next_line() has returned.
  virtual void send(std::string_view text) = 0;
  // Closes the program's input, once it has been sent all its text.
  virtual void end_input() = 0;
  // Returns the program's next line without its line feed, or nothing if the program has exited with success. The view
  // lasts until the next call. Throws BadJudge if the program fails or hangs.
  virtual std::optional<std::string_view> next_line() = 0;
  // Stops the program and starts it afresh. Its limits and its standard error cover all its runs.
  virtual void restart() = 0;
  // Stops the program, and returns what it has written to standard error.
  virtual std::string stop() = 0;
};

using StartJudge = std::function<std::unique_ptr<JudgeProgram>(const GameDefinition&)>;

}  // namespace liga::games::judged
