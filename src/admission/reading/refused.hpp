#pragma once

#include <exception>
#include <vector>

#include "liga/core/message.hpp"

namespace liga::admission {

// Thrown when an upload cannot become a program. Builder turns it into BuildResult::refusal, so it never leaves this
// module. Most refusals are decided in the files named refuse_*. Those of encodings, starts and packages are where they
// arise.
class Refused : public std::exception {
 public:
  explicit Refused(Message reason) : reasons{std::move(reason)} {}
  explicit Refused(std::vector<Message> several) : reasons(std::move(several)) {}
  [[nodiscard]] const char* what() const noexcept override { return "refused"; }

  std::vector<Message> reasons;
  bool is_the_hosts_doing = false;  // if set, the upload may be sound, and it is set aside and not refused
};

// Throws Refused with one reason, which names `file`.
[[noreturn]] inline void refuse(const char* code, const std::string& file, std::vector<Message::Argument> more = {}) {
  more.push_back({"file", file});
  throw Refused(Message{code, std::move(more)});
}

}  // namespace liga::admission
