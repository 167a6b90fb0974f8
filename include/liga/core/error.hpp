#pragma once

#include <memory>
#include <stdexcept>
#include <string_view>

#include "liga/core/assert.hpp"
#include "liga/core/message.hpp"

namespace liga {

// The base of every failure that Liga reports. `what()` is a sentence for the person who ran the command. It may quote
// their text or a bot's, so escape it where it is shown. An error never changes, so threads may share it.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  // An error that a person can provoke is made from a Message, so that it can be translated.
  explicit Error(Message message);
  // Makes the error "<place>: <cause>".
  Error(const Message& place, const Error& cause);

  // An error that was made from plain text stays in English.
  [[nodiscard]] Message message() const;
  [[nodiscard]] std::string text(Locale locale) const;

 private:
  std::shared_ptr<const Message> message_;
};

// Gives the message of an Error, and the text of any other exception.
Message message_of(const std::exception& error);
// Makes the message "<place>: <cause>".
Message at_place(const Message& place, const Message& cause);
// Gives the system's words for an errno value, such as "No such file or directory".
Message errno_message(int code);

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

// This machine failed, or ran out of something. A bot is never to blame for it.
class HostError : public Error {
 public:
  using Error::Error;
};

// The host forbids something that Liga needs, or its disk is full. Trying again will not help until someone acts.
class LastingHostError : public HostError {
 public:
  using HostError::HostError;
};

// Says whether a failure will go on until someone acts. Such a failure is no reason to give up the work that met it.
inline bool is_lasting(const std::exception& error) { return dynamic_cast<const LastingHostError*>(&error) != nullptr; }

// Throws a HostError "cannot <action>: <cause>". Where `code`, an errno value, means that something ran out, the cause
// names it and the limit to raise. The action is translated by the sentence "host.action.<action>".
[[noreturn]] void throw_host_error(std::string_view action, int code);
// Throws the same for the action "<verb> <object>". The verb is translated by the sentence "host.verb.<verb>".
[[noreturn]] void throw_host_error(std::string_view verb, std::string_view object, int code);
// Throws that for the present errno, which it reads before it allocates.
[[noreturn]] void throw_errno(std::string_view verb, std::string_view object);

// Gives the text of an exception of the JSON library, without the code that the library puts first.
std::string_view json_error_text(const std::exception& error);

}  // namespace liga
