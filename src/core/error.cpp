#include "liga/core/error.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>

namespace liga {
namespace {

std::string cause_of(int code) {
  switch (code) {
    case EMFILE:
      return "Liga ran out of file descriptors (raise `ulimit -n`, or lower --jobs)";
    case ENFILE:
      return "this machine ran out of file descriptors (see fs.file-max)";
    case EAGAIN:
      return "this machine ran out of processes or threads (raise `ulimit -u`, or lower --jobs)";
    case ENOMEM:
      return "this machine ran out of memory";
    case ENOSPC:
      return "the disk is full (no space left)";
    case EDQUOT:
      return "the disk quota is used up (no space left)";
    case EFBIG:
      return "the file would pass the limit on file size (see `ulimit -f`)";
    default:
      return std::generic_category().message(code);
  }
}

}  // namespace

Error::Error(Message message)
    : runtime_error(message.text()),
      messages_(std::make_shared<std::vector<Message>>(std::vector{std::move(message)})) {}

Error::Error(Message place, const Error& cause) : runtime_error(place.text() + ": " + cause.what()) {
  if (!cause.messages_) return;
  std::vector<Message> chain = *cause.messages_;
  chain.insert(chain.begin(), std::move(place));
  messages_ = std::make_shared<std::vector<Message>>(std::move(chain));
}

std::string Error::text(Locale locale) const {
  if (!messages_) return what();
  std::string text;
  for (const Message& message : *messages_) text += (text.empty() ? "" : ": ") + message.text(locale);
  return text;
}

void throw_host_error(std::string_view action, int code) {
  const std::string message = fmt::format("cannot {}: {}", action, cause_of(code));
  if (code == ENOSPC || code == EDQUOT) throw LastingHostError(message);
  throw HostError(message);
}

void assertion_failed(const char* condition, const char* file, int line) {
  fmt::print(stderr, "liga: internal error at {}:{}: {}\n", file, line, condition);
  std::abort();
}

}  // namespace liga
