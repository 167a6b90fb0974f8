#pragma once

#include <array>
#include <string_view>

#include "liga/core/message.hpp"

namespace liga {

enum class FaultKind { timeout, crash, exit, bad_reply, illegal_move, memory, forbidden };

inline constexpr std::array kFaultKinds = {FaultKind::timeout,   FaultKind::crash,        FaultKind::exit,
                                           FaultKind::bad_reply, FaultKind::illegal_move, FaultKind::memory,
                                           FaultKind::forbidden};

inline constexpr std::array<std::string_view, 7> kFaultKindNames = {"timeout",      "crash",  "exit",     "bad_reply",
                                                                    "illegal_move", "memory", "forbidden"};
constexpr std::string_view name_of(FaultKind value) { return kFaultKindNames[static_cast<std::size_t>(value)]; }

// A bot's own failure, which is a result of the match and is never thrown. It is a plain value that any thread may use.
struct Fault {
  FaultKind kind = FaultKind::crash;
  int deal = 0;  // the deal that was in play, counted from 1
  Message message;

  bool operator==(const Fault&) const = default;
};

}  // namespace liga
