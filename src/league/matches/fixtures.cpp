#include "liga/league/fixtures.hpp"

#include "liga/store/series.hpp"
#include "standings/counting.hpp"

namespace liga::league {

bool store_outcome(Database& database, const store::Booking& booking, const std::variant<Record, Void>& outcome) {
  if (const auto* spoiled = std::get_if<Void>(&outcome)) {
    store::set_aside(database, booking, spoiled->reason);
    return false;
  }
  const auto stored = store::store_record(database, booking, std::get<Record>(outcome));
  if (stored) count_fixture(database, store::series(database, booking.series), *stored);
  return stored.has_value();
}

}  // namespace liga::league
