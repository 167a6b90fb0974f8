#pragma once

#include <cstdint>
#include <optional>

#include "requests/call.hpp"

// Reads the query parameters that choose a part of a list. A malformed value throws UsageError.
namespace liga::web {

// Throws HttpError with 404 if the league has no round of this number.
Series round_numbered(const Call& call, const League& league, std::int64_t number);
// Returns the series that `round` or `ladder` chooses, or nothing if the query has neither.
std::optional<SeriesId> requested_series(const Call& call, const League& league);

// The API lists the newest items first. The "next" of one response is the `before` that fetches the following items.
struct ListWindow {
  std::int64_t limit = 0;
  std::int64_t before = 0;
};
ListWindow requested_window(const Call& call);

}  // namespace liga::web
