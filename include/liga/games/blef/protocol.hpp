#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "liga/games/blef/deal.hpp"

// Writes and reads the lines that pass between the referee and a bot. Any thread may call these, and none throws.
namespace liga::games::blef {

// Everything that a seat may know when it is asked for a reply.
struct View {
  Hand hand;
  Chips stake;
  Chips mine;
  Chips theirs;
  std::chrono::milliseconds time_left{};
};

void put_greeting(std::string& out, const Terms& terms);
void put_question(std::string& out, const View& view);

// Fills in `reply`, or returns why `line` is not a reply or is not allowed.
std::optional<RuleViolation> read_reply(std::string_view line, Chips stake, Reply& reply);

}  // namespace liga::games::blef
