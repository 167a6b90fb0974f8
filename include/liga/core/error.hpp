#pragma once

#include <memory>
#include <stdexcept>
#include <string_view>

#include "liga/core/message.hpp"

namespace liga {

// Every failure that Liga reports. `what()` is a sentence for the person who ran the command; it may quote their text
// or a bot's, so escape it where it is shown.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  // For one that a page may show.
  explicit Error(Message message);
  // "<place>: <cause>"
  Error(Message place, const Error& cause);

  // In English if it was made from plain text.
  [[nodiscard]] std::string text(Locale locale) const;

 private:
  std::shared_ptr<const std::vector<Message>> messages_;
};

// The request was malformed, or a setting is out of range.
class UsageError : public Error {
 public:
  using Error::Error;
};

// The request was understood and cannot be granted.
class Refusal : public Error {
 public:
  using Error::Error;
};

// This machine failed, or ran out of something. Never a bot's doing.
class HostError : public Error {
 public:
  using Error::Error;
};

// The host forbids something that Liga needs, or its disk is full. Trying again will not help until someone acts.
class LastingHostError : public HostError {
 public:
  using HostError::HostError;
};

// Whether a failure will go on until someone acts, so that it says nothing of the work that was in hand.
inline bool is_lasting(const std::exception& error) { return dynamic_cast<const LastingHostError*>(&error) != nullptr; }

// Throws a HostError "cannot <action>: <cause>". Where `code`, an errno value, means that something ran out, the cause
// names it and the limit to raise.
[[noreturn]] void throw_host_error(std::string_view action, int code);

[[noreturn]] void assertion_failed(const char* condition, const char* file, int line);

}  // namespace liga

// A broken invariant, checked in every build. No byte from a bot or a user may be able to reach one.
#define LIGA_ASSERT(condition) ((condition) ? void() : ::liga::assertion_failed(#condition, __FILE__, __LINE__))
