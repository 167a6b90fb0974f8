#include "liga/games/blef/protocol.hpp"

#include <fmt/compile.h>

#include <array>
#include <limits>

#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"

namespace liga::games::blef {
namespace {

constexpr std::int64_t kLargest = std::numeric_limits<std::int64_t>::max();

bool is_blank(char byte) { return byte == ' ' || byte == '\t' || byte == '\r'; }
bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }

void skip_blanks(std::string_view& rest) {
  while (!rest.empty() && is_blank(rest.front())) rest.remove_prefix(1);
}

// Takes one word, and the blanks after it, off the front of `rest` if it is an integer.
std::optional<std::int64_t> take_integer(std::string_view& rest) {
  const bool negative = rest.starts_with('-');
  const std::size_t first = negative || rest.starts_with('+') ? 1 : 0;
  std::size_t end = first;
  std::int64_t value = 0;
  for (; end < rest.size() && is_digit(rest[end]); ++end) {
    const int digit = rest[end] - '0';
    value = value > (kLargest - digit) / 10 ? kLargest : value * 10 + digit;
  }
  if (end == first || (end < rest.size() && !is_blank(rest[end]))) return std::nullopt;
  rest.remove_prefix(end);
  skip_blanks(rest);
  return negative ? -value : value;
}

// `rest` is what follows the `count` integers that the line starts with.
const char* code_for_bad_line(std::size_t count, std::string_view rest) {
  if (rest.empty()) return count < 2 ? "blef.one_number" : "blef.many_numbers";
  if (rest.find_first_not_of("0123456789+-.e \t\r") == std::string_view::npos && contains(rest, ".")) {
    return "blef.fraction";
  }
  if (rest.find_first_not_of("0123456789+-,; \t\r") == std::string_view::npos &&
      rest.find_first_of(",;") != std::string_view::npos) {
    return "blef.separator";
  }
  return "blef.text";
}

}  // namespace

void put_greeting(std::string& out, const Terms& terms) {
  out += fmt::format("{} {}\n", terms.chips.count, terms.time.count());
}

void put_question(std::string& out, const View& view) {
  std::array<char, 96> line;
  char* end = line.data();
  for (const Card card : view.hand.cards()) {
    *end++ = static_cast<char>('0' + rank_of(card));
    *end++ = ' ';
  }
  end = fmt::format_to(end, FMT_COMPILE("{} {} {} {}\n"), view.stake.count, view.mine.count, view.theirs.count,
                       view.time_left.count());
  out.append(line.data(), end - line.data());
}

std::optional<RuleViolation> read_reply(std::string_view line, Chips stake, Reply& reply) {
  std::string_view rest = line;
  skip_blanks(rest);
  std::size_t count = 0;
  while (const auto number = take_integer(rest)) (count++ == 0 ? reply.bid : reply.raise) = Chips{*number};

  if (count != 2 || !rest.empty()) {
    return RuleViolation{FaultKind::bad_reply, {code_for_bad_line(count, rest), {{"line", excerpt(trim(line))}}}};
  }
  if (reply.bid < stake) {
    return RuleViolation{FaultKind::illegal_move,
                         {"blef.below_stake", {{"bid", reply.bid.count}, {"stake", stake.count}}}};
  }
  if (reply.raise < Chips{0}) {
    return RuleViolation{FaultKind::illegal_move, {"blef.negative_raise", {{"raise", reply.raise.count}}}};
  }
  return std::nullopt;
}

}  // namespace liga::games::blef
