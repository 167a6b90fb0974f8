#include "liga/core/error.hpp"

#include <cerrno>
#include <cstring>
#include <system_error>

namespace liga {
namespace {

Message cause_of(int code) {
  if (code == EMFILE) return {"host.no_descriptors"};
  if (code == ENFILE) return {"host.no_files"};
  if (code == EAGAIN) return {"host.no_processes"};
  if (code == ENOMEM) return {"host.no_memory"};
  if (code == ENOSPC) return {"host.disk_full"};
  if (code == EDQUOT) return {"host.quota"};
  if (code == EFBIG) return {"host.file_size"};
  return errno_message(code);
}

[[noreturn]] void throw_with_cause(Message failure, int code) {
  failure.arguments.push_back({"cause", cause_of(code)});
  if (code == ENOSPC || code == EDQUOT) throw LastingHostError(std::move(failure));
  throw HostError(std::move(failure));
}

}  // namespace

Error::Error(Message message)
    : runtime_error(message.text()), message_(std::make_shared<Message>(std::move(message))) {}

Error::Error(const Message& place, const Error& cause) : Error(at_place(place, cause.message())) {}

// Plain text is looked up as "error.plain.<text>", for code such as the sandbox's helper that cannot make a Message.
Message Error::message() const { return message_ ? *message_ : Message{"error.plain", {{"text", what()}}}; }

std::string Error::text(Locale locale) const { return message().text(locale); }

Message message_of(const std::exception& error) {
  const auto* own = dynamic_cast<const Error*>(&error);
  return own != nullptr ? own->message() : verbatim(error.what());
}

Message at_place(const Message& place, const Message& cause) {
  return {"error.at", {{"place", place}, {"cause", cause}}};
}

Message errno_message(int code) {
  const char* name = ::strerrorname_np(code);
  Message known{std::string("errno.") + (name != nullptr ? name : "")};
  if (sentences_of(Locale::en).contains(known.code)) return known;
  return verbatim(std::generic_category().message(code));
}

void throw_host_error(std::string_view action, int code) {
  throw_with_cause({"host.cannot", {{"action", std::string(action)}}}, code);
}

void throw_host_error(std::string_view verb, std::string_view object, int code) {
  throw_with_cause({"host.cannot_with", {{"verb", std::string(verb)}, {"object", std::string(object)}}}, code);
}

void throw_errno(std::string_view verb, std::string_view object) { throw_host_error(verb, object, errno); }

std::string_view json_error_text(const std::exception& error) {
  const std::string_view what = error.what();
  return what.substr(what.find(' ') + 1);
}

}  // namespace liga
