#include "liga/referee/fixture_series.hpp"

#include <fmt/core.h>

#include <map>
#include <thread>

#include "liga/core/bytes.hpp"
#include "liga/core/log.hpp"
#include "liga/core/signals.hpp"

namespace liga::referee {
namespace {

// Records that have overtaken a slow fixture wait for it in memory, up to about this much.
constexpr std::size_t kMostHeld = 16 * kMiB;

std::size_t size_of(const FixtureRecord& record) {
  std::size_t size = 0;
  for (const Match& match : record) {
    size += 2 * kKiB + match.deals.size();
    for (const std::string& text : match.standard_error) size += text.size();
    for (const std::string& packed : match.errors_by_deal) size += packed.size();
  }
  return size;
}

// The fixture's ticket counts its voids.
void play_again(FixturePlayer& player, Fixture fixture, const VoidReason& spoiled) {
  if (spoiled.judge_failure) throw JudgeError(*spoiled.judge_failure);
  if (spoiled.lasting) throw HostError(spoiled.reason);
  if (++fixture.ticket == kMostVoids) {
    throw HostError(
        Message{"fixture.void",
                {{"fixture", fixture.number}, {"times", std::int64_t{kMostVoids}}, {"reason", spoiled.reason}}});
  }
  log::warning(fmt::format("fixture {} is void, and will be played again: {}", fixture.number, spoiled.reason));
  std::this_thread::sleep_for(delay_after_void(static_cast<int>(fixture.ticket)));
  player.start(std::move(fixture));
}

}  // namespace

void play_series(FixturePlayer& player, const FixtureSeries& series, const std::function<bool(FixtureRecord)>& take,
                 const std::function<void()>& tick) {
  std::map<std::int64_t, FixtureRecord> held;
  std::size_t held_bytes = 0;
  std::int64_t started = 0;
  std::int64_t taken = 0;
  while (taken < series.fixtures) {
    // Each slot gets two fixtures, so that no slot waits for this thread.
    const auto in_play = [&] { return static_cast<std::size_t>(started - taken) - held.size(); };
    while (started < series.fixtures && in_play() < 2 * player.slots() && held_bytes < kMostHeld) {
      Fixture fixture = series.table;
      fixture.bots = series.lineups[started % series.lineups.size()];
      fixture.key = series.secret.for_fixture(started / series.fixtures_per_key + 1);
      fixture.number = ++started;
      player.start(std::move(fixture));
    }
    for (EndedFixture& played : player.collect(std::chrono::milliseconds(100))) {
      if (auto* record = std::get_if<FixtureRecord>(&played.outcome)) {
        held_bytes += size_of(*record);
        held[played.fixture.number] = std::move(*record);
      } else {
        play_again(player, std::move(played.fixture), std::get<VoidReason>(played.outcome));
      }
    }
    for (; held.contains(taken + 1); ++taken) {
      FixtureRecord record = std::move(held.extract(taken + 1).mapped());
      held_bytes -= size_of(record);
      if (!take(std::move(record))) return;
    }
    throw_if_interrupted();
    tick();
  }
}

}  // namespace liga::referee
