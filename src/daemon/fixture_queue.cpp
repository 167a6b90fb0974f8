#include "fixture_queue.hpp"

#include <algorithm>

#include "liga/core/bytes.hpp"
#include "liga/league/rounds/round_lifecycle.hpp"
#include "liga/store/series.hpp"
#include "liga/store/stages.hpp"

namespace liga::daemon {
namespace {

constexpr std::int64_t kFixturesAtOnce = 16;
constexpr std::int64_t kNumbersAtOnce = 256;

// A dropped fixture's number can be given to another while it is still in play, but its id cannot.
std::pair<SeriesId, std::int64_t> identity_of(const store::PendingFixture& pending) {
  return {pending.series, pending.id ? number_of(*pending.id) : pending.number};
}

}  // namespace

const Series* FixtureQueue::series(SeriesId id) const {
  const auto found = series_.find(id);
  return found == series_.end() ? nullptr : &found->second;
}

void FixtureQueue::refresh() {
  if (!scope_.submissions.empty()) return;
  const store::Transaction snapshot(database_, store::Transaction::For::reading);
  std::map<SeriesId, Series> playing;
  std::set<Claimant> wanted;
  const std::optional<Series> only =
      scope_.round ? std::optional(store::series(database_, *scope_.round)) : std::nullopt;
  for (Series& open : store::open_series(database_)) {
    if (open.status != Series::Status::playing) continue;
    if (only && open.id != only->id && !league::must_end_before(open, *only)) continue;
    if (open.kind == Series::Kind::round) wanted.insert(open.id);
    playing[open.id] = std::move(open);
  }
  if (scope_.is_all_work()) std::ranges::copy(store::owners_waiting(database_), std::inserter(wanted, wanted.end()));
  series_ = std::move(playing);

  std::erase_if(claims_,
                [&](const auto& entry) { return !wanted.contains(entry.first) && entry.second.handed_out.empty(); });
  for (const Claimant& claimant : wanted) {
    if (claims_.contains(claimant)) continue;
    const auto* round = std::get_if<SeriesId>(&claimant);
    const LeagueId league =
        round != nullptr ? series_.at(*round).league : store::entrant(database_, std::get<EntrantId>(claimant)).league;
    claims_.emplace(claimant, Claim{.league = league, .used = virtual_time_ - std::chrono::nanoseconds(1)});
  }
  const std::vector<EntrantId> practising =
      scope_.is_all_work() ? store::owners_of_waiting_practice(database_) : std::vector<EntrantId>();
  for (auto& [claimant, claim] : claims_) {
    const auto* owner = std::get_if<EntrantId>(&claimant);
    claim.has_practice = owner != nullptr && std::ranges::count(practising, *owner) != 0;
    const bool round_goes_on = std::holds_alternative<SeriesId>(claimant) && wanted.contains(claimant);
    if (round_goes_on && !claim.exhausted) continue;
    claim.ready.clear();
    // Time that a claimant did not want is not saved up for later.
    if (std::exchange(claim.exhausted, !wanted.contains(claimant)))
      claim.used = std::max(claim.used, virtual_time_ - std::chrono::nanoseconds(1));
  }
}

// Once every fixture that was handed out is stored, the round is read again. Another stage may have been drawn, or the
// organiser may have retried the fixtures that were set aside.
void FixtureQueue::refill(SeriesId id, Claim& claim) {
  const Series* round = series(id);
  if (round == nullptr) return;
  refill_from_stages(*round, claim);
  if (!claim.ready.empty() || !claim.handed_out.empty()) return;
  claim.stages = store::stages(database_, id);
  claim.next_number = 1;
  refill_from_stages(*round, claim);
}

void FixtureQueue::refill_from_stages(const Series& round, Claim& claim) {
  if (!round.secret) throw DamagedData();
  const SecretKey secret = *round.secret;
  for (const Stage& stage : claim.stages) {
    while (claim.ready.empty() && claim.next_number <= stage.last_fixture) {
      const std::vector<std::int64_t> taken =
          store::numbers_taken(database_, round.id, claim.next_number, kNumbersAtOnce);
      const std::int64_t end = std::min(claim.next_number + kNumbersAtOnce, stage.last_fixture + 1);
      for (std::int64_t number = std::exchange(claim.next_number, end); number < end; ++number) {
        if (!std::ranges::binary_search(taken, number))
          claim.ready.push_back({std::nullopt, round.id, number, secret.for_fixture(number), stage.table_for(number)});
      }
    }
  }
}

// Practice comes before the ladder, because someone is waiting to watch it.
void FixtureQueue::refill(EntrantId owner, Claim& claim) {
  for (const Series::Kind kind : {Series::Kind::practice, Series::Kind::ladder}) {
    for (const auto& [id, open] : series_) {
      if (open.league != claim.league || open.kind != kind) continue;
      for (store::PendingFixture& pending :
           store::fixtures_waiting(database_, owner, id, std::ssize(claim.handed_out) + kFixturesAtOnce)) {
        if (!claim.handed_out.contains(identity_of(pending))) claim.ready.push_back(std::move(pending));
      }
    }
  }
}

std::int64_t FixtureQueue::weight_of(const Claimant& claimant) const {
  if (std::holds_alternative<EntrantId>(claimant)) return 1;
  std::array<std::int64_t, 2> active{};
  for (const auto& [other, claim] : claims_) active[other.index()] += claim.exhausted ? 0 : 1;
  return std::max<std::int64_t>(active[1] / std::max<std::int64_t>(active[0], 1), 1);
}

std::optional<QueuedFixture> FixtureQueue::next(const std::set<LeagueId>& held, Ladders ladders) {
  const auto is_open = [&](const Claim& claim) { return !claim.exhausted && !held.contains(claim.league); };
  for (;;) {
    const bool ladders_wait = ladders == Ladders::wait || std::ranges::any_of(claims_, [&](const auto& entry) {
                                return entry.second.has_practice && is_open(entry.second);
                              });
    const auto must_wait = [&](const auto& entry) {
      const bool is_of_ladder = std::holds_alternative<EntrantId>(entry.first) && !entry.second.has_practice;
      return !is_open(entry.second) || (is_of_ladder && ladders_wait);
    };
    const auto best = std::ranges::min_element(
        claims_, {}, [&](const auto& entry) { return std::pair(must_wait(entry), entry.second.used); });
    if (best == claims_.end() || must_wait(*best)) return std::nullopt;
    Claim& claim = best->second;
    const auto* round = std::get_if<SeriesId>(&best->first);
    if (claim.ready.empty()) round != nullptr ? refill(*round, claim) : refill(std::get<EntrantId>(best->first), claim);
    claim.exhausted = claim.ready.empty();
    const bool is_practice = !claim.exhausted && series_.contains(claim.ready.front().series) &&
                             series_.at(claim.ready.front().series).kind == Series::Kind::practice;
    if (claim.exhausted || std::exchange(claim.has_practice, is_practice) != is_practice) continue;
    QueuedFixture fixture{std::move(claim.ready.front()), best->first, claim.league,
                          claim.last_duration / weight_of(best->first)};
    claim.ready.pop_front();
    claim.handed_out.insert(identity_of(fixture.pending));
    virtual_time_ = std::max(virtual_time_, claim.used);
    claim.used += fixture.charged;
    return fixture;
  }
}

bool FixtureQueue::has_more(const std::set<LeagueId>& held) const {
  return std::ranges::any_of(
      claims_, [&](const auto& entry) { return !entry.second.exhausted && !held.contains(entry.second.league); });
}

void FixtureQueue::charge(const QueuedFixture& fixture, std::chrono::nanoseconds time) {
  Claim& claim = claims_.at(fixture.claimant);
  claim.used += time / weight_of(fixture.claimant) - fixture.charged;
  claim.last_duration = time;
}

void FixtureQueue::release(const QueuedFixture& fixture) {
  Claim& claim = claims_.at(fixture.claimant);
  claim.handed_out.erase(identity_of(fixture.pending));
  if (claim.handed_out.empty() && std::holds_alternative<SeriesId>(fixture.claimant)) claim.exhausted = false;
}

}  // namespace liga::daemon
