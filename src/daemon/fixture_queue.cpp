#include "fixture_queue.hpp"

#include <algorithm>

#include "liga/core/bytes.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/store/fixtures.hpp"
#include "liga/store/series.hpp"
#include "liga/store/stages.hpp"

namespace liga::daemon {
namespace {

constexpr std::int64_t kStock = 16;
constexpr std::int64_t kNumbersAtOnce = 256;

// A dropped fixture's number can be given again while it is still in play. Its id never is.
std::pair<SeriesId, std::int64_t> identity_of(const store::PendingFixture& pending) {
  return {pending.series, pending.id ? number_of(*pending.id) : pending.number};
}

}  // namespace

const Series* FixtureQueue::series(SeriesId id) const {
  const auto found = series_.find(id);
  return found == series_.end() ? nullptr : &found->second;
}

void FixtureQueue::refresh() {
  if (scope_.submission) return;
  const store::Transaction snapshot(database_, store::Transaction::For::reading);
  std::map<SeriesId, Series> playing;
  std::set<Claimant> wanted;
  for (Series& open : store::open_series(database_)) {
    if (open.status != Series::Status::playing || (scope_.round && open.id != scope_.round)) continue;
    if (open.kind == Series::Kind::round) wanted.insert(open.id);
    playing[open.id] = std::move(open);
  }
  if (scope_.everything()) std::ranges::copy(store::owners_waiting(database_), std::inserter(wanted, wanted.end()));
  series_ = std::move(playing);

  std::erase_if(claims_, [&](const auto& entry) { return !wanted.contains(entry.first) && entry.second.out.empty(); });
  for (const Claimant& claimant : wanted) {
    if (claims_.contains(claimant)) continue;
    const auto* round = std::get_if<SeriesId>(&claimant);
    const LeagueId league =
        round != nullptr ? series_.at(*round).league : store::entrant(database_, std::get<EntrantId>(claimant)).league;
    claims_.emplace(claimant, Claim{.league = league, .used = level_ - std::chrono::nanoseconds(1)});
  }
  for (auto& [claimant, claim] : claims_) {
    const bool round_goes_on = std::holds_alternative<SeriesId>(claimant) && wanted.contains(claimant);
    if (round_goes_on && !claim.exhausted) continue;
    claim.ready.clear();
    // Time that a claimant did not want is not saved up for later.
    if (std::exchange(claim.exhausted, !wanted.contains(claimant)))
      claim.used = std::max(claim.used, level_ - std::chrono::nanoseconds(1));
  }
}

// Once all that the claim has handed out is stored, it looks at the round afresh. Another stage may have been drawn, or
// the organiser may have asked again for fixtures that were set aside.
void FixtureQueue::stock(SeriesId id, Claim& claim) {
  const Series* round = series(id);
  if (round == nullptr) return;
  stock_from_stages(*round, claim);
  if (!claim.ready.empty() || !claim.out.empty()) return;
  claim.stages = store::stages(database_, id);
  claim.next_number = 1;
  stock_from_stages(*round, claim);
}

void FixtureQueue::stock_from_stages(const Series& round, Claim& claim) {
  if (!round.secret) throw Damaged();
  const Key secret = *round.secret;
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

// Practice first: someone is waiting to watch it.
void FixtureQueue::stock(EntrantId owner, Claim& claim) {
  for (const Series::Kind kind : {Series::Kind::practice, Series::Kind::ladder}) {
    for (const auto& [id, open] : series_) {
      if (open.league != claim.league || open.kind != kind) continue;
      for (store::PendingFixture& pending :
           store::fixtures_waiting(database_, owner, id, std::ssize(claim.out) + kStock)) {
        if (!claim.out.contains(identity_of(pending))) claim.ready.push_back(std::move(pending));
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

std::optional<FixtureQueue::Turn> FixtureQueue::next(const std::set<LeagueId>& held) {
  const auto must_wait = [&](const Claim& claim) { return claim.exhausted || held.contains(claim.league); };
  for (;;) {
    const auto best = std::ranges::min_element(
        claims_, {}, [&](const auto& entry) { return std::pair(must_wait(entry.second), entry.second.used); });
    if (best == claims_.end() || must_wait(best->second)) return std::nullopt;
    Claim& claim = best->second;
    if (claim.ready.empty()) std::visit([&](auto id) { stock(id, claim); }, best->first);
    if (claim.ready.empty()) {
      claim.exhausted = true;
      continue;
    }
    Turn turn{std::move(claim.ready.front()), best->first, claim.league, claim.last / weight_of(best->first)};
    claim.ready.pop_front();
    claim.out.insert(identity_of(turn.pending));
    level_ = std::max(level_, claim.used);
    claim.used += turn.charged;
    return turn;
  }
}

bool FixtureQueue::has_more() const {
  return std::ranges::any_of(claims_, [](const auto& entry) { return !entry.second.exhausted; });
}

void FixtureQueue::charge(const Turn& turn, std::chrono::nanoseconds time) {
  Claim& claim = claims_.at(turn.claimant);
  claim.used += time / weight_of(turn.claimant) - turn.charged;
  claim.last = time;
}

void FixtureQueue::release(const Turn& turn) {
  Claim& claim = claims_.at(turn.claimant);
  claim.out.erase(identity_of(turn.pending));
  if (claim.out.empty() && std::holds_alternative<SeriesId>(turn.claimant)) claim.exhausted = false;
}

}  // namespace liga::daemon
