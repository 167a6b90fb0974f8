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

void throw_host_error(std::string_view action, int code) {
  const std::string message = fmt::format("cannot {}: {}", action, cause_of(code));
  if (code == ENOSPC || code == EDQUOT) throw HostRefusal(message);
  throw HostError(message);
}

void assertion_failed(const char* condition, const char* file, int line) {
  fmt::print(stderr, "liga: internal error at {}:{}: {}\n", file, line, condition);
  std::abort();
}

}  // namespace liga
