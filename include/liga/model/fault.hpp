#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "liga/core/message.hpp"

namespace liga {

enum class FaultKind { timeout, crash, exit, bad_reply, illegal_move, memory, forbidden };

inline constexpr std::array kFaultKinds = {FaultKind::timeout,   FaultKind::crash,        FaultKind::exit,
                                           FaultKind::bad_reply, FaultKind::illegal_move, FaultKind::memory,
                                           FaultKind::forbidden};

std::string_view name_of(FaultKind kind);
std::optional<FaultKind> fault_kind_named(std::string_view name);

// A bot's own failure. It is a result like any other.
struct Fault {
  FaultKind kind = FaultKind::crash;
  int deal = 0;  // the one in play, from 1
  Message message;

  bool operator==(const Fault&) const = default;
};

}  // namespace liga
