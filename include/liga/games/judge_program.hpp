#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "liga/core/bytes.hpp"
#include "liga/core/error.hpp"

namespace liga::games::judged {

struct Definition;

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

// One run of a game's judge, which speaks the lines of docs/judges.md. The thread that started it uses it.
class Judge {
 public:
  virtual ~Judge() = default;

  // Sends `line`, which ends in a line feed, and returns the judge's next line without its ending. The view lasts until
  // the next call. Throws BadJudge if no line comes, and HostError or Interrupted as playing does.
  virtual std::string_view exchange(std::string_view line) = 0;
  // Stops the judge, and returns what it has written to standard error.
  virtual std::string stop() = 0;
};

using StartJudge = std::function<std::unique_ptr<Judge>(const Definition&)>;

}  // namespace liga::games::judged
