#include "liga/league/fixtures.hpp"

#include "liga/store/series.hpp"
#include "standings/counting.hpp"

namespace liga::league {

void store_outcome(Database& database, const store::Booking& booking, const std::variant<Record, Void>& outcome) {
  const auto* record = std::get_if<Record>(&outcome);
  if (record == nullptr) return store::set_aside(database, booking, std::get<Void>(outcome).reason);
  if (const auto stored = store::store_record(database, booking, *record))
    count_fixture(database, store::series(database, booking.series), *stored);
}

}  // namespace liga::league
