#pragma once

#include <nlohmann/json.hpp>

#include <utility>

#include "liga/core/error.hpp"
#include "liga/core/text.hpp"
#include "liga/model/json.hpp"

namespace liga {

// For any number that comes from outside. nlohmann would turn 2.5 into 2 without a word, and 1e99 into anything.
// Throws Error.
template <typename Integer = std::int64_t>
Integer whole(const Json& value) {
  const bool fits = value.is_number_unsigned()
                        ? std::in_range<Integer>(value.get<std::uint64_t>())
                        : value.is_number_integer() && std::in_range<Integer>(value.get<std::int64_t>());
  if (!fits) throw Error("expected a whole number, not " + excerpt(dump(value)));
  return value.get<Integer>();
}

}  // namespace liga
