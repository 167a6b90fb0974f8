#pragma once

#include "route.hpp"

// The query parameters that several lists share.
namespace liga::web {

// By `round` or `ladder`.
std::optional<SeriesId> chosen_series(const Call& call, const League& whole);

// Lists go newest first. An answer's "next" is the `before` of the page after it.
struct Slice {
  std::int64_t limit = 0;
  std::int64_t before = 0;
};
Slice chosen_slice(const Call& call);

}  // namespace liga::web
