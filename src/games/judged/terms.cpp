#include "judged/terms.hpp"

namespace liga::games::judged {

Terms::Terms(const GameDefinition& game, Settings complete)
    : definition(&game), settings(std::move(complete)), clock(game.manifest.clock) {
  const std::string counted_by = seats_setting_of(manifest());
  entrants = counted_by.empty() ? manifest().most_seats : settings.number(counted_by);
  seats = manifest().is_solo() ? 1 : entrants;
  clock.time = std::chrono::milliseconds(settings.number("time_ms"));
  clock.allowance = std::chrono::milliseconds(settings.number("first_ms"));
  if (clock.per == TimeControl::Per::match)
    clock.increment = std::chrono::milliseconds(settings.number("increment_ms"));
}

TableShape Terms::table() const {
  TableShape shape{.entrants = entrants,
                   .legs = static_cast<int>(seats),
                   .time_control = clock,
                   .win_points = 2 * std::max<std::int64_t>(static_cast<std::int64_t>(entrants) - 1, 1),
                   .measure = "score",
                   .shows_every_card = manifest().has_public_frames,
                   .has_closing_scene = true};
  for (std::size_t entrant = 0; entrant < entrants; ++entrant) shape.entrant_at.push_back(entrant);
  return shape;
}

std::string seats_setting_of(const Manifest& manifest) {
  if (manifest.is_solo()) return "entrants";
  return manifest.least_seats == manifest.most_seats ? "" : "seats";
}

std::vector<Setting> table_settings_of(const Manifest& manifest) {
  constexpr std::int64_t kDayMs = 86'400'000;
  const TimeControl& clock = manifest.clock;
  std::vector<Setting> all;
  if (manifest.is_solo()) {
    all.push_back({.name = "entrants", .initial = 2, .least = 1, .most = kMostSeats});
  } else if (!seats_setting_of(manifest).empty()) {
    all.push_back(
        {.name = "seats", .initial = manifest.most_seats, .least = manifest.least_seats, .most = manifest.most_seats});
  }
  all.push_back({.name = "time_ms", .initial = clock.time.count(), .least = 1, .most = kDayMs});
  if (clock.per == TimeControl::Per::match)
    all.push_back({.name = "increment_ms", .initial = clock.increment.count(), .most = kDayMs});
  all.push_back({.name = "first_ms", .initial = clock.allowance.count(), .most = kDayMs});
  return all;
}

}  // namespace liga::games::judged
