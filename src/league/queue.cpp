#include "queue.hpp"

#include <algorithm>

#include "rounds/freezing.hpp"
#include "liga/core/bytes.hpp"

namespace liga::league {
namespace {

constexpr std::int64_t kStock = 16;
constexpr std::int64_t kNumbersAtOnce = 256;

// A dropped fixture's number can be given again while it is still in play. Its id never is.
std::pair<SeriesId, std::int64_t> identity_of(const store::Booking& booking) {
  return {booking.series, booking.id ? number_of(*booking.id) : booking.number};
}

}  // namespace

const Series* Queue::series(SeriesId id) const {
  const auto found = series_.find(id);
  return found == series_.end() ? nullptr : &found->second;
}

void Queue::refresh() {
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
  for (const Claimant& claimant : wanted)
    claims_.try_emplace(claimant, Claim{.used = level_ - std::chrono::nanoseconds(1)});
  for (auto& [claimant, claim] : claims_) {
    const bool round_goes_on = std::holds_alternative<SeriesId>(claimant) && wanted.contains(claimant);
    if (round_goes_on) continue;
    claim.ready.clear();
    // Time that a claimant did not want is not saved up for later.
    if (std::exchange(claim.exhausted, !wanted.contains(claimant)))
      claim.used = std::max(claim.used, level_ - std::chrono::nanoseconds(1));
  }
}

void Queue::stock(SeriesId id, Claim& claim) {
  const Series& round = series_.at(id);
  if (!claim.draw) claim.draw = std::make_shared<Draw>(database_, round);
  if (!round.secret) throw Damaged();
  const Key secret = *round.secret;
  while (claim.ready.empty() && claim.next_number <= round.planned) {
    const std::vector<std::int64_t> taken = store::numbers_taken(database_, id, claim.next_number, kNumbersAtOnce);
    const std::int64_t end = std::min(claim.next_number + kNumbersAtOnce, round.planned + 1);
    for (; claim.next_number < end; ++claim.next_number) {
      if (std::ranges::binary_search(taken, claim.next_number)) continue;
      auto seats = claim.draw->seats(claim.next_number);
      if (!seats) return;
      claim.ready.push_back(
          {std::nullopt, id, claim.next_number, secret.for_fixture(claim.next_number), std::move(*seats)});
    }
  }
}

// Practice first: someone is waiting to watch it.
void Queue::stock(EntrantId owner, Claim& claim) {
  const LeagueId league = store::entrant(database_, owner).league;
  for (const Series::Kind kind : {Series::Kind::practice, Series::Kind::ladder}) {
    for (const auto& [id, open] : series_) {
      if (open.league != league || open.kind != kind) continue;
      for (store::Booking& booking : store::fixtures_waiting(database_, owner, id, std::ssize(claim.out) + kStock)) {
        if (!claim.out.contains(identity_of(booking))) claim.ready.push_back(std::move(booking));
      }
    }
  }
}

std::int64_t Queue::weight_of(const Claimant& claimant) const {
  if (std::holds_alternative<EntrantId>(claimant)) return 1;
  std::array<std::int64_t, 2> active{};
  for (const auto& [other, claim] : claims_) active[other.index()] += claim.exhausted ? 0 : 1;
  return std::max<std::int64_t>(active[1] / std::max<std::int64_t>(active[0], 1), 1);
}

std::optional<Queue::Turn> Queue::next() {
  for (;;) {
    const auto best = std::ranges::min_element(
        claims_, {}, [](const auto& entry) { return std::pair(entry.second.exhausted, entry.second.used); });
    if (best == claims_.end() || best->second.exhausted) return std::nullopt;
    Claim& claim = best->second;
    if (claim.ready.empty()) std::visit([&](auto id) { stock(id, claim); }, best->first);
    if (claim.ready.empty()) {
      claim.exhausted = true;
      continue;
    }
    Turn turn{std::move(claim.ready.front()), best->first, claim.last / weight_of(best->first)};
    claim.ready.pop_front();
    claim.out.insert(identity_of(turn.booking));
    level_ = std::max(level_, claim.used);
    claim.used += turn.charged;
    return turn;
  }
}

bool Queue::has_more() const {
  return std::ranges::any_of(claims_, [](const auto& entry) { return !entry.second.exhausted; });
}

void Queue::charge(const Turn& turn, std::chrono::nanoseconds time) {
  Claim& claim = claims_.at(turn.claimant);
  claim.used += time / weight_of(turn.claimant) - turn.charged;
  claim.last = time;
}

void Queue::release(const Turn& turn) { claims_.at(turn.claimant).out.erase(identity_of(turn.booking)); }

std::vector<Series> Queue::close_rounds() {
  std::vector<Series> closed;
  for (auto& [claimant, claim] : claims_) {
    const auto* id = std::get_if<SeriesId>(&claimant);
    if (id == nullptr || !claim.exhausted || !claim.out.empty() || !series_.contains(*id)) continue;
    store::Transaction transaction(database_);
    Series round = store::series(database_, *id);
    if (round.status == Series::Status::playing && round.played + round.set_aside < round.planned) {
      // A stage was waiting for the one before, or the organiser has asked again for fixtures that were set aside.
      claim.next_number = 1;
      claim.exhausted = false;
      continue;
    }
    if (round.status == Series::Status::playing) {
      round.status = Series::Status::finished;
      round.ended_at = time_now();
      store::update_series(database_, round);
      transaction.commit();
      closed.push_back(std::move(round));
    }
    series_.erase(*id);
  }
  std::erase_if(claims_, [&](const auto& entry) {
    const auto* id = std::get_if<SeriesId>(&entry.first);
    return id != nullptr && !series_.contains(*id) && entry.second.out.empty();
  });
  return closed;
}

}  // namespace liga::league
