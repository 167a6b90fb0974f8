#include "liga/core/error.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <system_error>

namespace liga {
namespace {

std::string cause_of(int code) {
  if (code == EMFILE) return "Liga ran out of file descriptors (raise `ulimit -n`, or lower --jobs)";
  if (code == ENFILE) return "this machine ran out of file descriptors (see fs.file-max)";
  if (code == EAGAIN) return "this machine ran out of processes or threads (raise `ulimit -u`, or lower --jobs)";
  if (code == ENOMEM) return "this machine ran out of memory";
  if (code == ENOSPC) return "the disk is full (no space left)";
  if (code == EDQUOT) return "the disk quota is used up (no space left)";
  if (code == EFBIG) return "the file would pass the limit on file size (see `ulimit -f`)";
  return std::generic_category().message(code);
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

void throw_errno(std::string_view verb, std::string_view object) {
  const int code = errno;
  throw_host_error(fmt::format("{} {}", verb, object), code);
}

std::string_view json_error_text(const std::exception& error) {
  const std::string_view what = error.what();
  return what.substr(what.find(' ') + 1);
}

}  // namespace liga
