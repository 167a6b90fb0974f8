#pragma once

#include <string_view>
#include <vector>

#include "liga/core/message.hpp"

namespace liga {

// What admission says of a submission. Private to its owner and the organiser.
struct Verdict {
  enum class Status { refused, admitted };

  Status status = Status::refused;
  std::vector<Message> explanation;
  std::vector<Message> warnings;

  [[nodiscard]] bool admitted() const { return status == Status::admitted; }
  [[nodiscard]] std::string_view status_name() const { return admitted() ? "admitted" : "refused"; }
};

}  // namespace liga
