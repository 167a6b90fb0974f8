#include "requests/paging.hpp"

#include "liga/league/rounds/rounds.hpp"

namespace liga::web {

Series round_numbered(const Call& call, const League& league, std::int64_t number) {
  try {
    return league::round_numbered(call.database, league.id, number);
  } catch (const UsageError& error) {
    throw HttpError(error, 404);
  }
}

std::optional<SeriesId> requested_series(const Call& call, const League& league) {
  const auto round = call.query_number("round");
  if (round && call.query_flag("ladder")) throw UsageError(Message{"query.round_and_ladder"});
  if (round) return round_numbered(call, league, *round).id;
  if (call.query_flag("ladder")) return league::present_series(call.database, league.id, Series::Kind::ladder).id;
  return std::nullopt;
}

ListWindow requested_window(const Call& call) {
  return {call.query_number("limit", 1, 500).value_or(100), call.query_number("before").value_or(Setting::kNoLimit)};
}

}  // namespace liga::web
