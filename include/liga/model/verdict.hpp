#pragma once

#include <string_view>
#include <vector>

#include "liga/core/message.hpp"

namespace liga {

// Says whether a submission is admitted, and why. Only its owner and the organiser may see it. It is a plain value that
// any thread may use.
struct Verdict {
  // A submission is set aside if the host's set-up stopped it, so that nothing can be said of the program itself.
  enum class Status { refused, admitted, set_aside };

  Status status = Status::refused;
  std::vector<Message> explanation;
  std::vector<Message> warnings;

  [[nodiscard]] bool admitted() const { return status == Status::admitted; }
  [[nodiscard]] std::string_view status_name() const {
    return admitted() ? "admitted" : status == Status::refused ? "refused" : "set_aside";
  }
};

}  // namespace liga
