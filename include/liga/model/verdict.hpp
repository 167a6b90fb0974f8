#pragma once

#include <string_view>
#include <vector>

#include "liga/core/message.hpp"

namespace liga {

// Says whether a submission is admitted, and why. Only its owner and the organiser may see it. It is a plain value that
// any thread may use.
struct Verdict {
  enum class Status { refused, admitted };

  Status status = Status::refused;
  std::vector<Message> explanation;
  std::vector<Message> warnings;

  [[nodiscard]] bool admitted() const { return status == Status::admitted; }
  [[nodiscard]] std::string_view status_name() const { return admitted() ? "admitted" : "refused"; }
};

}  // namespace liga
