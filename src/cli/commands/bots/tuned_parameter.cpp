#include "commands/bots/tuned_parameter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "commands/bots/named_bots.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"

namespace liga::cli {
namespace {

constexpr double kLargestTuned = 1e15;
constexpr int kDigitsOfRange = 4;
constexpr int kMostDecimals = 17;

}  // namespace

TunedParameter TunedParameter::parse(const std::string& typed) {
  const Message wrong{"cli.tune.form", {{"typed", excerpt(typed)}}};
  const std::size_t equals = typed.find('=');
  const std::size_t colon = typed.find(':', equals);
  const std::size_t dots = typed.find("..", colon);
  if (dots == std::string::npos) throw UsageError(wrong);
  TunedParameter parameter{.name = typed.substr(0, equals), .is_whole = true};
  expect_parameter_name(parameter.name);
  const auto number_in = [&](std::size_t first, std::size_t end) {
    double number = 0;
    const auto [rest, error] = std::from_chars(typed.data() + first, typed.data() + end, number);
    if (error != std::errc() || rest != typed.data() + end || !(std::abs(number) < kLargestTuned))
      throw UsageError(wrong);
    parameter.is_whole = parameter.is_whole && parse_integer(typed.substr(first, end - first));
    return number;
  };
  parameter.start = number_in(equals + 1, colon);
  parameter.low = number_in(colon + 1, dots);
  parameter.high = number_in(dots + 2, typed.size());
  if (parameter.low >= parameter.high || parameter.start < parameter.low || parameter.start > parameter.high)
    throw UsageError(Message{"cli.tune.range", {{"name", parameter.name}}});
  return parameter;
}

std::string TunedParameter::text_at(double share, double dither) const {
  const double value = low + share * (high - low);
  if (is_whole) return std::to_string(std::llround(std::clamp(std::floor(value + 1 - dither), low, high)));
  int decimals = std::max(kDigitsOfRange - static_cast<int>(std::ceil(std::log10(high - low))), 1);
  const auto is_exact = [&](double typed) { return std::stod(fmt::format("{:.{}f}", typed, decimals)) == typed; };
  while (decimals < kMostDecimals && !(is_exact(start) && is_exact(low) && is_exact(high))) ++decimals;
  return fmt::format("{:.{}f}", value, decimals);
}

}  // namespace liga::cli
