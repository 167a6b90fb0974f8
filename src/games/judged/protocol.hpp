#pragma once

#include <nlohmann/json.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judged/terms.hpp"

// The lines that Liga and a judge exchange. A seat here is the judge's seat, which changes from leg to leg.
namespace liga::games::judged {

// One line of the judge.
struct Ruling {
  struct Ask {
    std::size_t seat = 0;
    ReplyShape shape;
    std::vector<std::pair<std::string, std::string>> choices{};  // Each is a button's label and its reply.
  };
  template <typename Value>
  using BySeat = std::vector<std::pair<std::size_t, Value>>;

  // Throws BadJudge, which says what is wrong with the line.
  static Ruling parse(std::string_view line, std::size_t seats);

  // These return null if the line has nothing of the kind for `seat`.
  [[nodiscard]] const Ask* ask_of(std::size_t seat) const;
  [[nodiscard]] const std::string* sent_to(std::size_t seat) const;
  [[nodiscard]] const Json* view_of(std::size_t seat) const;

  BySeat<std::string> sends;
  std::vector<Ask> asks;
  BySeat<std::string> fouls;
  std::optional<std::vector<double>> scores;
  Json frame;
  BySeat<Json> views;
  std::string exported;
  Json luck;
};

// What Liga tells the judge of one seat after a turn. A seat that was not asked has neither a reply nor a fault.
struct SeatAnswer {
  std::optional<std::string> reply;  // The lines of the reply, with a line feed between each two.
  std::optional<FaultKind> fault;
  std::chrono::milliseconds time_left{};
  bool said_too_much = false;
};
using Answers = std::vector<SeatAnswer>;

// These two return a line with its line feed.
std::string opening_line(const Terms& terms, const SecretKey& key, bool has_person, const Json& luck);
std::string answers_line(const Answers& answers);
// Reads what answers_line() wrote. Throws Error for anything else.
Answers parse_answers(std::string_view line, std::size_t seats);

}  // namespace liga::games::judged
