#pragma once

#include <exception>
#include <vector>

#include "liga/core/message.hpp"

namespace liga::admission {

// Unwinds the reading or building of an upload that cannot become a program. It never leaves this module.
class Refused : public std::exception {
 public:
  explicit Refused(Message reason) : reasons{std::move(reason)} {}
  explicit Refused(std::vector<Message> several) : reasons(std::move(several)) {}
  [[nodiscard]] const char* what() const noexcept override { return "refused"; }

  std::vector<Message> reasons;
};

}  // namespace liga::admission
