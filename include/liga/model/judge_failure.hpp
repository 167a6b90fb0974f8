#pragma once

#include <memory>
#include <string>

#include "liga/core/error.hpp"

namespace liga {

// Says how a game's judge died, hung or broke its protocol. It may show what a game keeps hidden, so it is only for the
// organiser and the game's author. It is a plain value that any thread may use.
struct JudgeFailure {
  Message cause;
  std::string standard_error;
  std::string input;  // every line that the judge was sent, with which it fails again
};

// A judge has failed. No bot is to blame, and playing the fixture again would not help.
class JudgeError : public Error {
 public:
  explicit JudgeError(JudgeFailure failure)
      : Error(failure.cause), failure_(std::make_shared<const JudgeFailure>(std::move(failure))) {}

  [[nodiscard]] const JudgeFailure& failure() const { return *failure_; }

 private:
  std::shared_ptr<const JudgeFailure> failure_;
};

}  // namespace liga
