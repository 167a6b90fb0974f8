#include "liga/model/score.hpp"

#include <fmt/core.h>

namespace liga {

std::string Score::text(Locale locale) const {
  std::string digits = fmt::format("{:.3f}", value_);
  digits.erase(digits.find_last_not_of('0') + 1);
  if (digits.ends_with('.')) digits.pop_back();
  return with_decimal_mark(digits, locale);
}

}  // namespace liga
